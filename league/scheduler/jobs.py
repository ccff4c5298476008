"""Every kind of scheduled work, in the order that a tick does it."""

from league.scheduler import invitations, players, playoffs, prizes, seasons
from league.scheduler.job import Kind

KINDS: tuple[Kind, ...] = (
    seasons.closings,
    playoffs.stages,
    playoffs.announcements,
    *invitations.KINDS,
    *prizes.KINDS,
    *players.KINDS,
)

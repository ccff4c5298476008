"""Taking back mail to staff that events have overtaken: a result is in, a game is off."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from sqlalchemy import select

from core.audit import Actor
from core.database import db
from core.outbox.models import Mail, State
from core.outbox.queue import OVERTAKEN
from league.scheduler import chasing, host_sheets, telling_office
from league.scheduler.job import Job, Kind
from league.scheduler.runs import runs_of

# Each of these mails has its job's key, and is wanted for as long as that job is listed.
_SENDERS: dict[str, Kind] = {
    host_sheets.MAIL_KIND: host_sheets.sheets,
    chasing.HOST_MAIL: chasing.chases,
    chasing.OFFICE_MAIL: chasing.chases,
    **dict.fromkeys(telling_office.MAIL_KINDS, telling_office.notices),
}


def overtaken_mail(now: datetime) -> Iterator[Job]:
    query = select(Mail).where(Mail.state == State.WAITING, Mail.kind.in_(_SENDERS))
    waiting = db.session.scalars(query.order_by(Mail.id)).all()
    wanted = {job.key for kind in {_SENDERS[mail.kind] for mail in waiting} for job in kind(now)}
    for mail in waiting:
        if _job_key(mail) not in wanted:
            drop = partial(_drop, mail=mail)
            yield Job(f"withdraw {mail.id}", f"Withdraw “{mail.subject}”", mail.queued_at, drop)


def _job_key(mail: Mail) -> str:
    return mail.key.rpartition(" account ")[0]


def _drop(by: Actor, mail: Mail) -> None:
    """Both keys are set free, so that it is written again if the change is undone."""
    for run in runs_of([_job_key(mail)]).values():
        run.key = f"withdrawn {mail.id} {run.key}"
    mail.key += f" withdrawn {mail.id}"
    mail.settle(State.DROPPED, by.now, OVERTAKEN)

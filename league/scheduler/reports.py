from league.scheduler.job import Duty

DUTIES: tuple[Duty, ...] = ()

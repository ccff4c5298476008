from datetime import datetime

from league.web.office.notices import Notice


def backup_notices(now: datetime) -> list[Notice]:
    return []

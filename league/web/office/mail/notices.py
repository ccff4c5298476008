from datetime import datetime

from league.web.office.notices import Notice


def mail_notices(now: datetime) -> list[Notice]:
    return []

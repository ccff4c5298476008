"""A choice that starts empty, so that nobody gets the first of a list by overlooking it."""

from collections.abc import Callable, Iterable
from typing import Any

from wtforms.validators import InputRequired

from core.database import Model
from league.web.fields import Record


class RequiredRecord(Record):
    def __init__(
        self, label: str, records: Callable[[], Iterable[Model]] = tuple, **options: Any
    ) -> None:
        required = [InputRequired("Choose one from the list.")]
        super().__init__(label, records, blank="Choose…", validators=required, **options)

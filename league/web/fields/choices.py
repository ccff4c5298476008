"""Fields that pick from a list."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

import wtforms
from wtforms import SelectChoice, validators

from core import clock
from core.database import Model


class Choice(wtforms.SelectField):
    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        try:
            super().pre_validate(form)
        except wtforms.ValidationError:
            raise wtforms.ValidationError("Choose one from the list.") from None


class Timezone(Choice):
    def __init__(self, label: str = "Time zone", **options: Any) -> None:
        zones = {zone: zone.replace("_", " ") for zone in clock.timezones()}
        super().__init__(label, choices=zones, **options)


class Record(wtforms.SelectField):
    """One record from those that `records()` gives. With `blank`, None is a choice too."""

    def __init__(
        self,
        label: str,
        records: Callable[[], Iterable[Model]] = tuple,
        *,
        blank: str | None = None,
        describe: Callable[[Any], str] = attrgetter("name"),
        **options: Any,
    ) -> None:
        super().__init__(label, validate_choice=False, **options)
        self.blank, self.describe = blank, describe
        self.offer(records())

    def offer(self, records: Iterable[Model]) -> None:
        """Replace the choices, where they depend on the view's own records."""
        self.records = {str(record.id): record for record in records}
        named = [SelectChoice(key, self.describe(each)) for key, each in self.records.items()]
        self.choices = [SelectChoice("", self.blank), *named] if self.blank else named

    def process_data(self, value: Any) -> None:
        self.data = str(value.id) if value else ""

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        if self.data not in self.records and (self.data or not self.blank):
            raise wtforms.ValidationError("Choose one from the list.")

    @property
    def record(self) -> Any:
        return self.records.get(self.data)


class RequiredRecord(Record):
    """It starts empty, so that nobody gets the first of a list by overlooking it."""

    def __init__(
        self, label: str, records: Callable[[], Iterable[Model]] = tuple, **options: Any
    ) -> None:
        required = [validators.InputRequired("Choose one from the list.")]
        super().__init__(label, records, blank="Choose…", validators=required, **options)


class Records(wtforms.SelectMultipleField):
    """Any number of records, as tick boxes."""

    def __init__(
        self, label: str, records: Callable[[], Iterable[Model]] = tuple, **options: Any
    ) -> None:
        super().__init__(label, validate_choice=False, **options)
        self.offer(records())

    def offer(
        self, records: Iterable[Model], describe: Callable[[Any], str] = attrgetter("name")
    ) -> None:
        self.records = {str(record.id): record for record in records}
        self.labels = {key: describe(each) for key, each in self.records.items()}
        self.choices = [SelectChoice(*pair) for pair in self.labels.items()]

    def process_data(self, value: Any) -> None:
        self.data = [str(record.id) for record in value or ()]

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        if not set(self.data or ()) <= self.records.keys():
            raise wtforms.ValidationError("One of these is no longer on the list. Choose again.")

    @property
    def chosen(self) -> list[Any]:
        return [record for key, record in self.records.items() if key in (self.data or ())]

"""Fields whose value is the text itself."""

import re
from typing import Any

import wtforms
from wtforms import validators, widgets

from core.names import LONGEST_NAME, tidy

_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Line(wtforms.StringField):
    """One line of text. Its data is never None."""

    def __init__(
        self, label: str, *, required: bool = True, longest: int = LONGEST_NAME, **options: Any
    ) -> None:
        checks = [validators.Length(max=longest, message="Keep this to %(max)d characters.")]
        presence = [validators.DataRequired("Fill this in.")] if required else []
        super().__init__(label, [*presence, *checks], filters=[self.clean], **options)

    @staticmethod
    def clean(text: str | None) -> str:
        return tidy(text or "")

    @property
    def text(self) -> str:
        return self.data or ""


class Email(Line):
    widget = widgets.EmailInput()

    def __init__(self, label: str = "E-mail address", **options: Any) -> None:
        super().__init__(label, longest=254, **options)


class Paragraphs(Line):
    widget = widgets.TextArea()

    def __init__(self, label: str, *, longest: int = 2000, **options: Any) -> None:
        super().__init__(label, longest=longest, **options)

    @staticmethod
    def clean(text: str | None) -> str:
        return _UNSTORABLE.sub("", text or "").strip()


class Password(wtforms.PasswordField):
    def __init__(self, label: str = "Password", *, new: bool = False, **options: Any) -> None:
        hints = {"autocomplete": "new-password" if new else "current-password"}
        super().__init__(
            label, [validators.InputRequired("Fill this in.")], render_kw=hints, **options
        )

    @property
    def text(self) -> str:
        return self.data or ""

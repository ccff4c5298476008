"""A line on the office's to-do page, from a feature that knows what needs a look."""

from typing import NamedTuple


class Notice(NamedTuple):
    text: str
    url: str
    label: str  # of the link

"""What is wrong with a file, gathered so that the person can fix it all in one go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.refusal import Refusal
from scoring.numbers import counted

_PROBLEMS_SHOWN = 100
_LINES_LISTED = 500
_LONGEST_QUOTE = 40


@dataclass(frozen=True, order=True)
class Problem:
    line: int  # 0 where the whole file is at fault
    column: str  # as the file heads it
    message: str

    def __str__(self) -> str:
        column = f", column {quoted(self.column)}" if self.column else ""
        return f"Line {self.line}{column}: {self.message}" if self.line else self.message


class FileRefusal(Refusal):
    def __init__(self, file_name: str, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        lines = [str(problem) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if len(self.problems) > len(lines):
            lines.append(f"And {len(self.problems) - len(lines):,} more.")
        heading = f"{file_name} has {counted(len(self.problems), 'problem')}:"
        super().__init__(
            "\n  ".join([heading, *lines]) if len(lines) > 1 else f"{file_name}: {lines[0]}"
        )


class BadCell(ValueError):
    """Why a cell cannot be read. Whoever asked knows its line and column."""


@dataclass
class Findings:
    """Problems refuse the file. Warnings do not."""

    file_name: str
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def problem(self, message: str, line: int = 0, column: str = "") -> None:
        self.problems.append(Problem(line, column, message))

    def refusal(self, message: str, line: int = 0) -> FileRefusal:
        """For a problem that leaves nothing more to read."""
        return FileRefusal(self.file_name, [*self.problems, Problem(line, "", message)])

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def check(self) -> None:
        if self.problems:
            raise FileRefusal(self.file_name, self.problems)


def quoted(text: str) -> str:
    """A cell in a message: short, and with nothing that a terminal would act on."""
    shown = "".join(each if each.isprintable() else " " for each in text[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > _LONGEST_QUOTE else f"“{shown}”"


def some_of(items: Sequence[str], most: int = 5) -> str:
    more = f"; and {len(items) - most:,} more" if len(items) > most else ""
    return "; ".join(items[:most]) + more


def one_a_line(heading: str, items: Sequence[str]) -> str:
    return "\n  ".join([heading, *first_of(items, "like these", _LINES_LISTED)])


def first_of(warnings: Sequence[str], what: str, most: int = 10) -> list[str]:
    """The first few of one kind of warning, and a count of the rest."""
    rest = [f"And {len(warnings) - most:,} more {what}."] if len(warnings) > most else []
    return [*warnings[:most], *rest]

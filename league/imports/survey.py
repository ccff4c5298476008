"""A first look at a file, for the page where a person confirms how to read it.

found = survey(Upload(name, data), options)         # show it, and ask `found.questions`
options = options.answered(**answers)               # look again, until none is required
contents = read_files([(upload, options), ...])     # in `league.imports.reader`
"""

from dataclasses import dataclass, field
from hashlib import sha256

from openpyxl.utils import get_column_letter

from league.imports.columns import find_layout, is_heading
from league.imports.grid import split_cells
from league.imports.meanings import IGNORE, MEANINGS
from league.imports.options import Kind, Options, Question
from league.imports.problems import Findings
from league.imports.text import decode


@dataclass(frozen=True)
class Upload:
    """Pasted cells are an upload too: their text as UTF-8, under the name ""."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Column:
    letter: str  # its key in `Options.columns`
    heading: str  # "" if it has none
    meaning: str  # a key of `Survey.meanings`: the one given, or else our guess


@dataclass(frozen=True)
class Candidate:
    """A table that the file holds. To read only it, give its `sheet` and `table` as options."""

    sheet: str  # "" outside a workbook
    table: str
    label: str
    chosen: bool  # whether the options, as they are, read it


@dataclass(frozen=True)
class Survey:
    form: str  # "text", "workbook", or "tdt", which has no columns to confirm
    kind: Kind
    wide: bool = False  # a row a player and a column a game
    cells: str | None = None  # "places" or "points", if a wide sheet's are settled
    sheets: list[str] = field(default_factory=list)
    tables: list[Candidate] = field(default_factory=list)
    # Of the first table that is read, or failing that the likeliest.
    columns: list[Column] = field(default_factory=list)
    sample: list[list[str]] = field(default_factory=list)  # a few rows, a cell for each column
    # The same for files with the same headings. Remember `kind`, `columns` and `cells` under it.
    fingerprint: str = ""
    questions: list[Question] = field(default_factory=list)  # at most one for each option

    @property
    def meanings(self) -> dict[str, str]:
        """What a column of this kind of file can be, each with its label."""
        return MEANINGS[self.kind]


def survey(upload: Upload, options: Options, *, need_dates: bool = True) -> Survey:
    """Raises `FileRefusal` only for a file that no answer could make readable.

    It looks at the top of a long file, so `read_files` may still find a problem with a question.
    """
    findings = Findings(upload.name)
    grid = split_cells(decode(upload.data, findings, options.encoding), is_heading, findings)
    layout = find_layout(grid, findings)
    meanings = {position: column for column, position in layout.positions.items()}
    headings = layout.headings.cells
    columns = [
        Column(get_column_letter(n + 1), cell, meanings.get(n, IGNORE))
        for n, cell in enumerate(headings)
    ]
    below = [line for line in grid.lines if line.number > layout.headings.number][:5]
    sample = [(line.cells + [""] * len(headings))[: len(headings)] for line in below]
    fingerprint = sha256(repr(headings).encode()).hexdigest()
    return Survey("text", "results", columns=columns, sample=sample, fingerprint=fingerprint)

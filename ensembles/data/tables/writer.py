"""Write CSV that a spreadsheet shows as it is and that the reader reads back the same."""

import io
import re

import pandas as pd

from ensembles.data.tables.label import MARKS
from ensembles.data.tables.limits import TableError
from ensembles.data.tables.numerals import PLAIN
from ensembles.data.tables.reader import read_table
from ensembles.data.tables.sheet import FORMULA_START
from ensembles.data.tables.table import Table

MOST_CELLS_READ_BACK = 100_000  # beyond this, trying the reader's guess takes seconds


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """The frame as CSV in which no text can run as a formula. The mark tells Excel it is UTF-8."""
    guarded = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(_as_text))
    return guarded.rename(columns=_as_text).to_csv(index=False).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and re.match(rf"\s*{FORMULA_START}", cell):
        return cell if re.fullmatch(PLAIN, cell) else f"'{cell}"
    return cell


def table_csv(table: Table) -> bytes:
    """The table with its label last, marked as the label unless the reader is seen to guess it."""

    def written(label: str) -> bytes:
        return spreadsheet_csv(pd.concat([table.features, table.target.rename(label)], axis=1))

    label = str(table.target.name)
    if table.features.size > MOST_CELLS_READ_BACK:
        return written(label + MARKS[table.task])
    plain = written(label)
    try:
        guess = read_table(io.BytesIO(plain))
    except TableError:
        return written(label + MARKS[table.task])
    right = (guess.target.name, guess.task) == (label, table.task)
    return plain if right else written(label + MARKS[table.task])

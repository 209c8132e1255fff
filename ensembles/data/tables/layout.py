"""Find the table inside a sheet: its header, and the titles and totals that are not data."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ensembles.core.counting import counted
from ensembles.data.tables.columns import NO_NUMBER
from ensembles.data.tables.limits import MAX_HEADING_ROWS, TableError
from ensembles.data.tables.numerals import PLAIN, is_number
from ensembles.data.tables.sheet import Sheet
from ensembles.data.tables.wording import quoted

SAMPLE_ROWS = 120
SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|mean|average|avg|median|(min|max)(imum)?|count|variance|sd"
    r"|std|(st|std|standard)\.? ?dev(iation)?|summe|gesamt|suma|razem)\.?:?",
    re.I,
)
NUMBERED = re.compile(r"([0-9]{1,4}) ?[A-Za-z]{0,3}")
UNITS = re.compile(r"[(\[].*[)\]]|[^\d\s]{1,5}")


def find_table(sheet: Sheet, header: bool | None) -> Sheet:
    """The data rows under their column names. `header` overrides the guess that there is one."""
    cells = sheet.cells.loc[:, (sheet.cells != "").any()]
    if cells.shape[1] < 2:
        raise TableError(
            "The table has one column. It needs a label and at least one input. If each cell "
            "holds a whole row, split them with the spreadsheet's Text to Columns."
        )
    top = cells.head(SAMPLE_ROWS).to_numpy(dtype=object)
    heading, start = _find_header(top, header)
    notes = list(sheet.notes)
    names = [""] * cells.shape[1]
    if heading is None:
        notes.append("Found no header, so the columns are named by their position.")
    else:
        names = list(top[heading])
    skipped = [row for row in range(start) if row != heading]
    if skipped:
        notes.append(
            f"Skipped {counted(len(skipped), 'line')} of titles or units above the data, "
            f"starting with {quoted(' '.join(top[skipped[0]]))}."
        )
    body = cells.iloc[start:]
    if len(body) and (gaps := body.index[-1] - body.index[0] + 1 - len(body)):
        notes.append(f"Skipped {counted(gaps, 'line')} without data between the rows.")

    remarks = _remarks(body, names)
    if remarks.any():
        notes.append(
            f"Left out {counted(remarks.sum(), 'row')} of totals, remarks or repeated headings, "
            f"such as {quoted(' '.join(body[remarks].iloc[0]))} on line {remarks.idxmax()}."
        )
        body = body[~remarks]
    if body.empty:
        raise TableError("The table has a header but no rows of data.")
    used = [bool(name) or (body[key] != "").any() for name, key in zip(names, body, strict=True)]
    names = _unique_names([name for name, keep in zip(names, used, strict=True) if keep])
    return replace(sheet, cells=body.loc[:, used].set_axis(names, axis=1), notes=tuple(notes))


def _find_header(top: np.ndarray, header: bool | None) -> tuple[int | None, int]:
    """The position of the header, if any, and of the first row of data."""
    filled = top != ""
    number = np.vectorize(is_number, otypes=[bool])(top)
    word = ~number & ~np.vectorize(lambda cell: cell.lower() in NO_NUMBER, otypes=[bool])(top)
    lower = slice(len(top) // 2, None)
    numeric = number[lower].sum(axis=0) > word[lower].sum(axis=0)
    usual_fill = np.median(filled[lower].sum(axis=1))
    full = filled.sum(axis=1) >= max(2, 0.6 * usual_fill)
    first_full = int(full.argmax())
    if header is False:
        return None, first_full

    # A heading has words where the rows below have numbers.
    wordy = word[:, numeric].sum(axis=1) > number[:, numeric].sum(axis=1)
    complete = ~wordy & (filled.sum(axis=1) >= usual_fill)
    data_from = int(complete.argmax()) if complete.any() else len(top)
    headings = [row for row in range(min(data_from, MAX_HEADING_ROWS)) if full[row] and wordy[row]]
    if headings:
        heading = max(headings, key=lambda row: (*_heading_quality(top[row], numeric), row))
        start = heading + 1
        while start < len(top) and wordy[start]:
            start += 1
        return heading, start
    # Without that sign, only a two-cell line such as "Exported, 2024" can be told from the table.
    if usual_fill > 2 and not numeric.any():
        first_full = int((filled.sum(axis=1) > 2).argmax())
    if header or _stands_apart(top[first_full], top[first_full + 1 :], numeric):
        return first_full, first_full + 1
    return None, first_full


def _heading_quality(row: np.ndarray, numeric: np.ndarray) -> tuple[int, bool]:
    """Names are all different; group titles and units repeat, and units are short or bracketed."""
    return len(set(row) - {""}), not all(UNITS.fullmatch(cell) for cell in row[numeric])


def _stands_apart(row: np.ndarray, below: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether a row is a header although it has no words above numbers."""
    recurs = (below == row).any(axis=0)
    if not numeric.any():
        return bool(recurs.mean() < 0.5)
    if not any(map(is_number, row)):  # a column named NA, or a first row of gaps
        return not numeric.all() and not recurs[~numeric].any()
    # Columns named 0, 1, 2, as pandas writes them, or by year or wavelength.
    names = [cell for cell in row[numeric] if cell]
    counts = [int(found[1]) for name in names if (found := NUMBERED.fullmatch(name))]
    if len(names) < 2 or len(below) < 5 or len(counts) < len(names):
        return False
    steps = np.diff(counts)
    if not numeric.all():
        # Above a column of people's names, a first row that recurs nowhere proves nothing.
        classes = any(len(set(column)) <= len(column) / 3 for column in below[:, ~numeric].T)
        rising = bool((steps > 0).all() if classes else (steps == 1).all())
        return rising and not recurs[~numeric].any() and recurs[numeric].mean() < 0.5
    if (steps != 1).any():
        return False
    fractions = [re.fullmatch(PLAIN, cell) and "." in cell for cell in below[:5].ravel()]
    return names[0] == "0" and len(names) > 2 and any(fractions)


def _remarks(body: pd.DataFrame, names: list[str]) -> pd.Series:
    """Which rows are not data: a repeated header, a comment, or a footer."""
    leading = body.iloc[:, 0]
    alone = (body != "").sum(axis=1) == 1
    remarks = (body == names).all(axis=1) | (alone & leading.str.startswith("#"))
    for line in body.index[::-1][:MAX_HEADING_ROWS]:
        row = body.loc[line]
        key = (row != "").idxmax()
        one_off = (body[key] == row[key]).sum() == 1 and not is_number(row[key])
        if not (one_off and (alone[line] or SUMMARY.fullmatch(row[key]))):
            break
        remarks[line] = True
    return remarks


def _unique_names(names: list[str]) -> list[str]:
    unique: list[str] = []
    for position, name in enumerate(names, start=1):
        name = " ".join(name.split()) or f"column {position}"
        while name in unique:
            name = f"{name} ({position})"
        unique.append(name)
    return unique

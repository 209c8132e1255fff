"""Decide what a column holds: numbers, categories, or nothing that a method can learn from."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ensembles.core.counting import counted
from ensembles.data.tables.limits import MAX_CLASSES
from ensembles.data.tables.numerals import bare_numerals, borrowed_mark_note, to_numbers
from ensembles.data.tables.wording import listed, quoted

# "NA" can be a class, "None" a category and "-" either; among numbers, all three are gaps.
NO_LABEL = frozenset({"", "?", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"})
NO_CATEGORY = NO_LABEL | {"na", "n/a", "n.a.", "nan", "null", "<na>", "."}
NO_NUMBER = NO_CATEGORY | {"none", "-", "--", "–", "—", "missing", "unknown"}
NUMERIC_SHARE = 0.8  # below this, the words in a column are taken to be meant

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})"
    rf"|\d\d?[ -]{MONTH}[ -]\d{{2,4}}|{MONTH} \d\d?,? \d{{4}}"
)
DATE = rf"(?:{DAY})(?:[t ]{CLOCK})?|{CLOCK}"
DATE_NAME = re.compile(r"(.*[ _])?(date|day)([ _].*)?", re.I)
EXCEL_DAYS = (20_000, 60_000)  # a date that lost its format: days since 1900, from 1954 to 2064
IDENTIFIER_NAME = re.compile(
    r"(?i:|#|id|idx|index|no\.?|nr\.?|lp\.?|obs|row ?_?(names?|number|num|id)?|unnamed: \d+"
    r"|(student|participant|subject|respondent|patient|case|sample|record|serial|row|roll)"
    r"[ _.]*(no\.?|nr\.?|num|number|#)?|.*[ _.]id|id[ _.].*)|.*[a-z]I[Dd]"
)
UNNAMED = re.compile(r"column \d+")


@dataclass(frozen=True, eq=False)
class Column:
    """A column's values (floats or text, NaN where missing) and what was done to get them."""

    kind: Literal["number", "text", "date", "empty"]
    values: pd.Series
    notes: tuple[str, ...] = ()


def parse_column(cells: pd.Series, decimal: str | None, nominal: bool = False) -> Column:
    """Read a column of text as numbers if nearly all of it is, and otherwise as categories."""
    lowered = cells.str.lower()
    if lowered.isin(NO_CATEGORY).all():
        return Column("empty", cells.mask(lowered.isin(NO_CATEGORY)))
    present = cells[~lowered.isin(NO_NUMBER)]
    if len(present) and not nominal:
        if lowered[present.index[:200]].str.fullmatch(DATE).mean() >= NUMERIC_SHARE:
            return Column("date", present.reindex(cells.index))
        numerals, unit = bare_numerals(present)
        numbers = to_numbers(numerals, decimal)
        if DATE_NAME.fullmatch(str(cells.name)) and numbers.between(*EXCEL_DAYS).all():
            return Column("date", present.reindex(cells.index))
        if numbers.notna().mean() >= NUMERIC_SHARE or _few_words(present, numbers):
            notes = _number_notes(present[numbers.isna()], unit)
            if doubt := borrowed_mark_note(numerals, numbers, decimal):
                notes += (doubt,)
            return Column("number", numbers.reindex(cells.index), notes)
    return parse_categories(cells, NO_CATEGORY)


def _few_words(cells: pd.Series, numbers: pd.Series) -> bool:
    """Among many different numbers, a word such as "not measured" is a gap however often used."""
    return bool(numbers.nunique() >= max(10, NUMERIC_SHARE * cells.nunique()))


def _number_notes(strays: pd.Series, unit: str) -> tuple[str, ...]:
    notes = []
    if unit:
        notes.append(f"Read {quoted(strays.name)} as numbers, without the unit {quoted(unit)}.")
    if len(strays):
        notes.append(
            f"Read {counted(len(strays), 'cell')} of {quoted(strays.name)} as missing, such as "
            f"{quoted(strays.iloc[0])} on line {strays.index[0]}: it is not a usable number."
        )
    return tuple(notes)


def parse_categories(cells: pd.Series, missing: frozenset[str]) -> Column:
    """Text values, with a stray spelling (YES, yes.) joined to the usual one (Yes)."""
    composed = {text: unicodedata.normalize("NFC", text) for text in cells.unique()}
    values = cells.map(composed).astype("str").mask(cells.str.lower().isin(missing))
    counts = values.value_counts().to_dict()
    usual: dict[str, str] = {}
    strays: dict[str, str] = {}
    rivals = []
    for spelling, count in counts.items():  # the most frequent first
        first = usual.setdefault(_plain_spelling(spelling), spelling)
        if first == spelling:
            continue
        # Two spellings in equal use are probably meant, as in a table of the letters a and A.
        if count >= 5 and count >= 0.75 * counts[first]:
            rivals += [first, spelling]
        else:
            strays[spelling] = first
    notes = []
    if strays:
        stray, first = next(iter(strays.items()))
        notes.append(
            f"Joined {counted(len(strays), 'stray spelling')} in {quoted(cells.name)} to the "
            f"usual one, such as {quoted(stray)} to {quoted(first)}."
        )
        values = values.map(strays).fillna(values).astype("str")
    if rivals:
        notes.append(f"Kept {listed(rivals)} apart in {quoted(cells.name)}: each is in common use.")
    return Column("text", values, tuple(notes))


def _plain_spelling(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def why_useless(column: Column, cells: pd.Series, first: bool, headed: bool) -> str | None:
    """The reason to leave this column out, if there is one. `headed`: the table has a header."""
    if column.kind == "empty":
        return "it is empty"
    lacks_heading = headed and UNNAMED.fullmatch(str(cells.name)) is not None
    if lacks_heading and mostly_blank(cells):
        return "it has no heading and is mostly empty, like notes beside the table"
    if column.kind == "date":
        return "it holds dates or times (add a column of numbers, such as the year, to use them)"
    if column.kind == "number":
        if _numbers_the_rows(column.values.dropna(), cells, first, lacks_heading):
            return "it only numbers the rows, which can give the label away in a sorted file"
        return None
    distinct, present = column.values.nunique(), column.values.count()
    if distinct == 1 and present == len(cells):
        return "it says the same in every row"
    if distinct > max(MAX_CLASSES, present / 2) or distinct == present >= 10:
        return _mixture(column.values.dropna()) or "nearly every row has its own text, like a name"
    return None


def mostly_blank(cells: pd.Series) -> bool:
    return bool((cells == "").mean() > 0.5)


def _mixture(texts: pd.Series) -> str | None:
    words = texts[~texts.str.fullmatch(r"[+-]?[0-9.,]+")]
    if not 0 < len(words) < 0.8 * len(texts):
        return None
    return f"it mixes numbers with text, such as {quoted(words.iloc[0])} on line {words.index[0]}"


def _numbers_the_rows(
    values: pd.Series, cells: pd.Series, first: bool, lacks_heading: bool
) -> bool:
    name = str(cells.name)
    if len(values) < 3 or (values % 1 != 0).any():
        return False
    # R and pandas write row numbers under no heading, and keep them through filters and shuffles.
    if IDENTIFIER_NAME.fullmatch(name) or (first and lacks_heading):
        return bool(values.nunique() >= 0.9 * len(values))
    leading_unnamed = first and UNNAMED.fullmatch(name) is not None
    measured = not leading_unnamed and cells.str.contains(".", regex=False).all()  # x = 1.0, 2.0
    if len(values) < 5 or measured:
        return False
    steps = np.diff(np.sort(values) if leading_unnamed else values)
    # A few rows may have been deleted since they were numbered.
    counts_up = (steps > 0).all() and (steps == 1).mean() >= 0.8
    return bool(counts_up and (leading_unnamed or values.iloc[0] in (0, 1)))

"""Guess which column is the label, and whether it holds classes or quantities."""

import re
from collections.abc import Mapping
from typing import Literal

from ensembles.data.tables.columns import Column
from ensembles.data.tables.limits import MAX_CLASSES

Task = Literal["classification", "regression"]

# What a download appends to the label's name when the guesses below would miss.
MARKS: dict[Task, str] = {"classification": " (class to predict)", "regression": " (to predict)"}
LABEL_NAMES = (  # the surer names first
    re.compile(r"(.*[ _.])?(class|label|target)([ _.]?(name|label|variable))?", re.I),
    re.compile(r"species|variety|outcome|diagnosis|response|survived|churn|result", re.I),
)


def guess_label(columns: Mapping[str, Column]) -> str:
    """By its name; failing that, the classes at either end of the table, or the last column."""
    names = [name for name, column in columns.items() if column.values.nunique() > 1]
    last = list(columns)[-1]
    for pattern in LABEL_NAMES:
        if matches := [name for name in columns if pattern.fullmatch(name)]:
            return matches[-1]
    # A last column of one word is a label with one class, and should be reported as that.
    if not names or (last not in names and columns[last].kind == "text"):
        return last
    first = names[0]
    scores = {
        last: _likeness(columns[last]),
        first: _likeness(columns[first], leading=True),
    }
    best = max(scores, key=lambda name: scores[name])
    words = [name for name in names if columns[name].kind == "text" and _has_classes(columns[name])]
    if scores[best] == 0 and len(words) == 1 and last.lower() not in ("y", "price"):
        return words[0]
    return best


def _likeness(column: Column, leading: bool = False) -> int:
    """How much a column looks like a label: few values, words rather than numbers, no gaps."""
    if not _has_classes(column):
        return 0
    if column.kind == "number":
        # Many tables start with a yes-or-no input; few are sorted by one.
        return int(not leading or column.values.is_monotonic_increasing)
    return 2 + bool(column.values.notna().all())


def _has_classes(column: Column) -> bool:
    return column.values.nunique() <= MAX_CLASSES and guess_task(column) == "classification"


def guess_task(column: Column) -> Task:
    """Words are classes, and so are a few whole numbers that each come up again and again."""
    if column.kind != "number":
        return "classification"
    values = column.values.dropna()
    distinct = values.nunique()
    repeats = len(values) / max(distinct, 1)
    few = distinct <= 2 or (distinct <= 10 and repeats >= 1.5)
    codes = distinct <= MAX_CLASSES and repeats >= 5 and values.max() - values.min() <= distinct
    return "classification" if (values % 1 == 0).all() and (few or codes) else "regression"

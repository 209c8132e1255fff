"""Guess which column is the label, and whether it holds classes or quantities."""

import re
from collections.abc import Collection, Mapping

from ensembles.data.dataset import Task
from ensembles.data.tables.columns import Column
from ensembles.data.tables.limits import MAX_CLASSES

# What a download appends to the label's name when the guesses below would miss.
MARKS: dict[Task, str] = {"classification": " (class to predict)", "regression": " (to predict)"}
LABEL_NAMES = (  # the surer names first
    re.compile(r"(.*[ _.])?(class|label|target)([ _.]?(name|label|variable))?", re.I),
    re.compile(r"species|variety|outcome|diagnosis|response|survived|churn|result", re.I),
)


def guess_label(columns: Mapping[str, Column], sparse: Collection[str]) -> str:
    """By its name; failing that, the classes at either end of the table, or the last column.

    `sparse` columns are mostly blank, as remarks are, and can be chosen by name alone.
    """
    for pattern in LABEL_NAMES:
        if matches := [name for name in columns if pattern.fullmatch(name)]:
            return matches[-1]
    columns = {name: column for name, column in columns.items() if name not in sparse} or columns
    names = [name for name, column in columns.items() if _varies(column)]
    last = list(columns)[-1]
    words = [name for name in names if columns[name].kind == "text" and _has_classes(columns[name])]
    # Beside numbers alone, a constant last column is a label with one class: report it as that.
    if not names or (not words and (columns[last].kind == "text" or last not in names)):
        return last
    first, last = names[0], names[-1]
    scores = {
        last: _likeness(columns[last]),
        first: _likeness(columns[first], leading=True),
    }
    best = max(scores, key=lambda name: scores[name])
    if scores[best] == 0 and len(words) == 1 and last.lower() not in ("y", "price"):
        return words[0]
    return best


def _varies(column: Column) -> bool:
    return bool(column.values.nunique(dropna=column.kind != "text") > 1)


def _likeness(column: Column, leading: bool = False) -> int:
    """How much a column looks like a label: few values, words rather than numbers, no gaps."""
    if not _has_classes(column):
        return 0
    if column.kind == "number":
        # Many tables start with a yes-or-no input; few are sorted by one.
        return int(not leading or column.values.is_monotonic_increasing)
    a_few_gaps = 0 < column.values.isna().mean() < 0.15  # many would be a class named NA
    return 2 if a_few_gaps else 3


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

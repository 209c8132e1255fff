"""A tree of one split, worked the slow and obvious way, on a table to check by hand."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track

Table = tuple[tuple[float, float], ...]

FIVE_POINTS: Table = ((1, 2), (2, 5), (3, 4), (7, 3), (8, 4))
MOST_ROWS = 10
LARGEST = 20


@dataclass(frozen=True)
class TableSetting:
    """Rows of (x, y), from 0 to LARGEST and to two decimals, spelled `1_2-2_5-3_4`."""

    name: str = "table"
    default: Table = FIVE_POINTS

    def encode(self, value: Table) -> str:
        return "-".join(f"{x:g}_{y:g}" for x, y in _tidy(value)) or "none"

    def decode(self, text: str) -> Table:
        if text == "none":
            return ()
        try:
            pairs = (row.split("_") for row in text.split("-")[:MOST_ROWS])
            cells = tuple((float(x), float(y)) for x, y in pairs)
        except ValueError:
            return self.default
        return _tidy(cells)


def _tidy(table: Table) -> Table:
    """The complete rows, brought within range. Adding 0 turns -0.0 into 0.0."""
    cells = np.array(table, dtype=np.float64).reshape(-1, 2)
    cells = cells[~np.isnan(cells).any(axis=1)].clip(0, LARGEST).round(2) + 0
    return tuple((x, y) for x, y in cells.tolist())


def columns(table: Table) -> tuple[Array, Array]:
    """x and y, in order of x."""
    x, y = np.array(sorted(table), dtype=np.float64).reshape(-1, 2).T
    return x, y


def stump_error(x: Array, y: Array, threshold: float, left: float, right: float) -> float:
    """The mean squared error of predicting `left` where x <= threshold, and `right` elsewhere."""
    predictions = np.where(x <= threshold, left, right)
    return float(np.mean((y - predictions) ** 2))


def leaf_error(y: Array) -> float:
    """The least squared error that one leaf can have on these targets: that of their mean."""
    return float(np.sum((y - y.mean(axis=0)) ** 2)) if len(y) else 0.0


def scan_thresholds(x: Array, y: Array) -> tuple[Array, Array]:
    """One threshold between each two neighbouring values of x, and its mean squared error."""
    values = np.unique(x)  # sorted by the input, never by the target
    thresholds = (values[:-1] + values[1:]) / 2
    errors = [leaf_error(y[x <= c]) + leaf_error(y[x > c]) for c in track(thresholds)]
    return thresholds, np.array(errors) / len(y)

"""A code book, and how far apart its words are as the bits are added."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.counting import counted
from ensembles.core.progress import track
from ensembles.experiments.codes.words import Code
from ensembles.figures import charts, palette
from ensembles.figures.charts import INK, PAPER, Axis, Figure, Part
from ensembles.figures.sweep import Frame, Slider, Sweep, tabulate
from ensembles.theory import codes

BIT_COLOURS = (palette.GREY, palette.PURPLE)
_MOST_POSITIONS = 63
_MOST_LABELLED = 31  # columns; narrower cells have no room for a digit


def bit_cells(words: Array, rows: Array | None = None) -> Part:
    """Words as rows of cells, with bit 1 at x = 1."""
    n_words, n_bits = words.shape
    roomy = n_bits <= _MOST_LABELLED and n_words <= 16
    return charts.heatmap(
        words,
        x=np.arange(n_bits + 1) + 0.5,
        y=np.arange(n_words + 1) - 0.5 if rows is None else rows,
        colours=[charts.fade(BIT_COLOURS[0], 0.15), charts.fade(BIT_COLOURS[1], 0.6)],
        limits=(0, 1),
        labels=words if roomy else None,
        gap=2 if roomy else int(n_bits <= _MOST_POSITIONS),
        textfont={"color": INK, "size": 14 if n_bits <= 16 else 10},
        hovertemplate="Bit %{x} is %{z}<extra></extra>",
    )


def closest_pair(book: Array) -> tuple[int, int, int]:
    """Two rows of the book, and the distance between them."""
    pairs = np.transpose(np.triu_indices(len(book), 1))
    distances = codes.hamming(book, book)[tuple(pairs.T)]
    first, second = pairs[distances.argmin()].tolist()
    return first, second, int(distances.min())


def guarantee(distance: int) -> str:
    if distance == 0:
        return "so nothing can tell them apart"
    if safe := codes.correctable(distance):
        return f"so the code corrects any {counted(safe, 'wrong bit')}"
    return "so a single wrong bit can change the answer"


def _names(n_classes: int) -> list[str]:
    return [ascii_uppercase[k % 26] + "′" * (k // 26) for k in range(n_classes)]


def _summary(book: Array) -> str:
    first, second, distance = closest_pair(book)
    names = _names(len(book))
    apart = f"differ in {counted(distance, 'place')}" if distance else "are the same"
    return (
        f"With {counted(book.shape[1], 'bit')}, the closest words ({names[first]} and "
        f"{names[second]}) {apart}, {guarantee(distance)}."
    )


def matrix_sweep(code: Code, n_classes: int) -> Sweep:
    book, names = code.book(n_classes), _names(n_classes)
    length, cells = book.shape[1], bit_cells(book)
    farthest = int(codes.hamming(book, book).max())

    def draw(n_bits: int) -> Frame:
        first, second, _ = closest_pair(book[:, :n_bits])
        summary = _summary(book[:, :n_bits])
        differ = np.flatnonzero(book[first, :n_bits] != book[second, :n_bits]) + 1
        veil: dict[str, Any] = {"fillcolor": charts.fade(PAPER, 0.85), "line": {"width": 0}}
        size = float(np.clip(250 / length, 3, 10))
        words = charts.figure(
            [
                cells,
                charts.box(n_bits + 0.5, length + 0.5, -0.5, n_classes - 0.5, **veil),
                [
                    charts.box(0.5, n_bits + 0.5, row - 0.5, row + 0.5, colour=palette.MISTAKE)
                    for row in (first, second)
                ],
                charts.points(
                    differ,
                    np.full(len(differ), -0.5 - 0.035 * n_classes),
                    f"Where {names[first]} and {names[second]} differ",
                    colour=palette.MISTAKE,
                    shape="triangle-down",
                    size=size,
                    hoverinfo="skip",
                ),
            ],
            alt=summary,
            title="The code book: a word for each class",
            x=Axis("Bit", range=(0.4, length + 0.6), whole=True, grid=False),
            y=_class_axis(names, headroom=0.07 * n_classes),
        )
        return Frame([words, _distances(book[:, :n_bits], names, farthest)], summary)

    lengths = np.unique(np.linspace(1, length, _MOST_POSITIONS).round().astype(int)).tolist()
    frames = {n_bits: draw(n_bits) for n_bits in track(lengths)}
    return tabulate(Slider("bits", "Bits used", lengths, play=True), frames.__getitem__)


def _class_axis(names: Sequence[str], headroom: float) -> Axis:
    ends = (-0.5 - headroom, len(names) - 0.45)
    return Axis("Class", range=ends, ticks=names, reverse=True, grid=False)


def _distances(book: Array, names: Sequence[str], farthest: int) -> Figure:
    table = codes.hamming(book, book)
    first, second, distance = closest_pair(book)
    cells = charts.heatmap(
        table,
        colours=[charts.fade(palette.GREEN, 0.02), charts.fade(palette.GREEN, 0.6)],
        limits=(0, farthest),
        labels=table if len(book) <= 12 else None,
        scale="Bits" if len(book) > 12 else "",
        gap=2 if len(book) <= 12 else 1,
        textfont={"color": INK, "size": 14},
        hovertemplate="%{y} and %{x} differ in %{z} bits<extra></extra>",
    )
    closest = [
        charts.box(a - 0.5, a + 0.5, b - 0.5, b + 0.5, colour=palette.MISTAKE)
        for a, b in ((first, second), (second, first))
    ]
    return charts.figure(
        [cells, closest],
        alt=f"Two words are from {distance} to {table.max()} bits apart.",
        title="Distances: in how many bits two words differ",
        x=Axis("Class", ticks=names, grid=False),
        y=_class_axis(names, headroom=0.07 * len(book)),
    )


def matrix_outcome(book: Array) -> str:
    n_classes, n_bits = book.shape
    needed, (*_, distance) = codes.fewest_bits(n_classes), closest_pair(book)
    if n_bits > needed:
        spent = f"this code spends {n_bits - needed:,} more"
    else:
        spent = "this code has no more" if n_bits == needed else f"so far there are only {n_bits}"
    questions = len({bytes(column ^ column[0]) for column in book.T})
    repeats = (
        f" But the bits ask only {counted(questions, 'distinct question')}, and members that are "
        "asked the same one go wrong together."
    )
    return (
        f"It takes {counted(needed, 'bit')} just to number {n_classes} classes, and {spent}. "
        f"The distance between its closest words is {distance}, {guarantee(distance)}."
        f"{repeats * (questions < n_bits)}"
    )


def distance_formula(book: Array) -> str:
    distance = codes.minimum_distance(book)
    if not distance:
        return r"d = 0: \quad \text{two classes share a word}"
    return (
        r"\text{wrong bits corrected} = \left\lfloor \frac{d - 1}{2} \right\rfloor"
        rf" = \left\lfloor \frac{{{distance} - 1}}{{2}} \right\rfloor"
        rf" = {codes.correctable(distance)}"
    )

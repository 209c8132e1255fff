"""One point's word laid over the code book, with bits that the learner can flip."""

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.counting import counted
from ensembles.experiments.codes.words import Coded, Decoding
from ensembles.figures import charts, palette, plane
from ensembles.figures.charts import INK, Axis, Figure
from ensembles.figures.codes.matrix import bit_cells, guarantee
from ensembles.figures.wording import short
from ensembles.theory import codes

_WORD_ROW = -1.5
_MOST_TERMS = 10
_LONGEST_NAME = 12


def regions(run: Coded) -> charts.Part:
    """The plane in the colour of the nearest code word."""
    return plane.regions(run.model.predict(plane.grid(run.data)), run.data.bounds)


def points_figure(run: Coded, backdrop: charts.Part, point: int) -> Figure:
    """All the pickable points are one trace, so that a click's index is the point's."""
    data, rows = run.data, run.pickable
    X, y = data.X_test[rows], data.y_test[rows]
    wrong = run.test_bits[rows] != run.model.code_book_[np.searchsorted(run.model.classes_, y)]
    counts = wrong.sum(axis=1)
    dots = charts.points(
        *X.T,
        colour=[palette.class_colour(k) for k in y],
        shape=[palette.class_shape(k) for k in y],
        size=11,
        labels=[n or "" for n in counts],
        hover=[
            f"{data.classes[k]}: {counted(n, 'wrong bit')}" for k, n in zip(y, counts, strict=True)
        ],
    )
    ring = charts.points(*X[[point]].T, colour=INK, shape="circle-open", size=26, hoverinfo="skip")
    key = [trace | {"hoverinfo": "skip"} for trace in plane.data_points(data, rows=np.arange(0))]
    return charts.figure(
        [dots, ring, key, backdrop],
        alt=f"The members get a bit wrong for {np.count_nonzero(counts)} of these {len(y)} test "
        f"points. The chosen one is of class {data.classes[y[point]]}.",
        title="Click a test point. A number counts its wrong bits",
        x=Axis(data.axes[0], range=data.bounds[0], grid=False),
        y=Axis(data.axes[1], range=data.bounds[1], grid=False),
    )


def word_figure(run: Coded, decoding: Decoding) -> Figure:
    """The word, the code book under it, and a bar for the distance to each code word."""
    book, word, distances = decoding.book, decoding.word, decoding.distances
    n_classes, n_bits = book.shape
    flipped = np.flatnonzero(word != decoding.said) + 1
    size = float(np.clip(200 / n_bits, 4, 13))
    won = palette.GREEN if decoding.answer == decoding.truth else palette.MISTAKE
    bars = charts.bars(
        np.arange(n_classes),
        distances,
        colour=[palette.class_colour(k) for k in run.model.classes_],
        labels=distances,
        horizontal=True,
        xaxis="x2",
        hoverinfo="skip",
        width=0.6,
        constraintext="none",
    )
    rows = {k: short(name, _LONGEST_NAME) for k, name in enumerate(run.names)}
    rows[decoding.truth] += " (true)"
    return charts.figure(
        [
            bit_cells(word[None], rows=_WORD_ROW + np.array([-0.5, 0.5])),
            bit_cells(book),
            _mismatches(book != word, size),
            charts.points(
                flipped,
                np.full(len(flipped), _WORD_ROW - 0.68),
                "You flipped it",
                colour=INK,
                shape="triangle-down",
                size=size,
                hoverinfo="skip",
            ),
            bars,
            charts.box(
                0, 1, decoding.answer - 0.5, decoding.answer + 0.5, xref="paper",
                line={"color": won, "width": 3},
            ),
        ],
        alt=headline(run, decoding),
        title="Click a column to flip that bit",
        x=Axis("Bit", range=(0.4, n_bits + 0.6), whole=True, grid=False),
        y=Axis(
            range=(_WORD_ROW - 0.9, n_classes - 0.45),
            ticks={_WORD_ROW: "Word", **rows},
            reverse=True,
            grid=False,
        ),
        xaxis={"domain": [0, 0.79]},
        xaxis2={
            "domain": [0.81, 1],
            "range": [0, 1.35 * n_bits],
            "title": {"text": "Distance"},
            "showticklabels": False,
            "showgrid": False,
            "ticks": "",
        },
    )  # fmt: skip


def _mismatches(differs: Array, size: float) -> charts.Part:
    rows, columns = np.nonzero(differs)
    return charts.points(
        columns + 1,
        rows + 0.32,
        "Differs from the word",
        colour=palette.MISTAKE,
        size=0.7 * size,
        hoverinfo="skip",
    )


def headline(run: Coded, decoding: Decoding) -> str:
    answer, truth = run.names[decoding.answer], run.names[decoding.truth]
    verdict = "right" if decoding.answer == decoding.truth else f"wrong, since the point is {truth}"
    tied = np.sum(decoding.distances == decoding.distances.min()) > 1
    tie = " It is a tie, which goes to the class listed first." * bool(tied)
    return f"Decoded as {answer}: {verdict}.{tie}"


def caption(run: Coded, decoding: Decoding) -> str:
    needed, rival = codes.flips_to_overturn(decoding.word, decoding.book)
    return (
        f"{headline(run, decoding)}\n{counted(needed, 'well-aimed flip')} would change the answer: "
        f"aim where the word agrees with {run.names[decoding.answer]} and not with "
        f"{run.names[rival]}."
    )


def decoding_outcome(run: Coded, decoding: Decoding) -> str:
    right_word, distance = decoding.book[decoding.truth], run.model.minimum_distance_
    own, flips = np.sum(decoding.said != right_word), np.sum(decoding.said != decoding.word)
    wrong = int(decoding.distances[decoding.truth])
    history = f"The members got {own} of the {counted(len(right_word), 'bit')} wrong"
    history += f" and you flipped {flips}, which leaves {wrong} wrong." if flips else "."
    if decoding.answer != decoding.truth:
        result = f"This word is decoded wrongly, as {run.names[decoding.answer]}."
    elif wrong > codes.correctable(distance):
        result = "This word is past the guarantee, but still decoded rightly."
    else:
        result = "This word is within the guarantee, and decoded rightly."
    return f"{history} The minimum distance is {distance}, {guarantee(distance)}. {result}"


def decoding_formula(decoding: Decoding) -> str:
    terms = [
        rf"\mathbf{{{d}}}" if k == decoding.answer else str(d)
        for k, d in enumerate(decoding.distances)
    ]
    if len(terms) > _MOST_TERMS:
        terms = [r"\dots", terms[decoding.answer], r"\dots"]
    return (
        rf"H(x) = \arg\min_k \sum_{{b=1}}^{{{len(decoding.word)}}} [\,h_b(x) \ne C_{{k,b}}\,]"
        rf" = \arg\min\,({', '.join(terms)})"
    )

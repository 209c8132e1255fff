"""Test error against code length on the digits, and the wrong bits behind it."""

import numpy as np

from ensembles.core.counting import counted
from ensembles.experiments.codes.digits import CLASSES, FEWEST_BITS, LONGEST, SPLITS, Lengths
from ensembles.figures import charts, palette
from ensembles.figures.charts import INK, Axis, Figure
from ensembles.figures.sweep import Frame, Slider, Sweep, tabulate
from ensembles.theory import codes

_ACROSS, _DOWN = 4, 4
_PIXELS = 8
_STOPS = (*range(FEWEST_BITS, 15), *range(15, LONGEST + 1, 2))
_CELL = (14, 10)  # a digit, and room on its right for the answer


def length_sweep(run: Lengths) -> Sweep:
    lengths = np.arange(FEWEST_BITS, LONGEST + 1)
    fixed = [
        (CLASSES, run.one_vs_rest, "One against the rest", palette.PINK, "square"),
        (FEWEST_BITS, run.shortest, "Shortest binary", palette.SKY, "diamond"),
    ]
    curves = [
        charts.band(lengths, run.random, "Random code", colour=palette.TEST),
        charts.hline(float(run.alone.mean()), "One tree, no code"),
        [
            charts.points(bits, errors.mean(), name, colour=colour, shape=shape, size=12)
            for bits, errors, name, colour, shape in fixed
        ],
    ]
    gallery = _gallery(run)

    def draw(n_bits: int) -> Frame:
        error = run.random[:, n_bits - FEWEST_BITS].mean()
        summary = (
            f"With {n_bits} bits the code errs {error:.1%}; one tree errs {run.alone.mean():.1%}."
        )
        figure = charts.figure(
            [curves, charts.points(n_bits, error, colour=INK, size=12)],
            alt=summary,
            title=f"Test error, mean of {SPLITS} splits",
            x=Axis("Bits", range=(0, LONGEST + 2)),
            y=Axis("Test error", percent=True, zero=True),
        )
        return Frame([figure, _wrong_bits(run, n_bits), _read(run, gallery, n_bits)], summary)

    return tabulate(Slider("bits", "Code length", _STOPS, 31, play=True), draw)


def _wrong_bits(run: Lengths, n_bits: int) -> Figure:
    spelling = run.spelling
    wrong, right = (
        spelling.wrong[:, :n_bits].sum(axis=1),
        spelling.answers(n_bits) == spelling.truth,
    )
    safe = codes.correctable(codes.minimum_distance(spelling.book[:, :n_bits]))
    at = np.arange(max(wrong.max(), safe) + 1)
    groups = ((right, "Read rightly", palette.GREEN), (~right, "Misread", palette.MISTAKE))
    return charts.figure(
        [
            [
                charts.bars(at, np.bincount(wrong[rows], minlength=len(at)), name, colour=colour)
                for rows, name, colour in groups
            ],
            charts.vline(safe + 0.5, "Guarantee"),
        ],
        alt=f"{np.sum(right & (wrong > 0))} digits are read rightly in spite of wrong bits.",
        title="Wrong bits per test digit",
        x=Axis("Wrong bits", whole=True),
        y=Axis("Test digits"),
        barmode="stack",
    )


def _gallery(run: Lengths) -> charts.Part:
    width, height = _CELL
    sheet = np.zeros((_DOWN * height, _ACROSS * width), dtype=np.uint8)
    for i, row in enumerate(run.misread[: _ACROSS * _DOWN]):
        top, left = i // _ACROSS * height + 1, i % _ACROSS * width
        sheet[top : top + _PIXELS, left : left + _PIXELS] = run.data.X_test[row].reshape(
            _PIXELS, -1
        )
    inks = [charts.fade(INK, 0), charts.fade(INK, 1)]
    return charts.heatmap(sheet, colours=inks, hoverinfo="skip", hovertemplate=None)


def _read(run: Lengths, gallery: charts.Part, n_bits: int) -> Figure:
    rows = run.misread[: _ACROSS * _DOWN]
    answers, truth = run.spelling.answers(n_bits)[rows], run.data.y_test[rows]
    down, across = np.divmod(np.arange(len(rows)), _ACROSS)
    labels = [
        charts.points(
            across[group] * _CELL[0] + _PIXELS + 1.8,
            (down[group] + 0.5) * _CELL[1],
            labels=[f"{answer}{mark}" for answer in answers[group]],
            mode="text",
            textposition="middle center",
            textfont={"color": colour, "size": 16, "weight": 700},
            hover=[f"It is a {digit}" for digit in truth[group]],
        )
        for group, mark, colour in (
            (answers == truth, "", palette.GREEN),
            (answers != truth, "×", palette.MISTAKE),
        )
    ]
    rescued = f"the code reads {np.sum(answers == truth)} of {len(rows)}"
    return charts.figure(
        [gallery, labels],
        alt=f"Of some digits that one tree misreads, {rescued} rightly.",
        title=f"One tree misreads these; {rescued}",
        x=Axis(range=(-1, _ACROSS * _CELL[0]), visible=False),
        y=Axis(range=(-1, _DOWN * _CELL[1]), reverse=True, visible=False),
        square=True,
    )


def length_outcome(run: Lengths, n_bits: int) -> str:
    errors, alone = run.random.mean(axis=0), run.alone.mean()
    behind = np.flatnonzero(errors >= alone)
    ahead_from = FEWEST_BITS + (behind[-1] + 1 if len(behind) else 0)
    if ahead_from > LONGEST:
        crossing = f"Even {LONGEST} bits do not beat the one tree."
    else:
        crossing = (
            f"The random code stays ahead of the one tree from {counted(ahead_from, 'bit')} on."
        )
    return (
        f"A random code of {n_bits} bits errs {errors[n_bits - FEWEST_BITS]:.1%}, against "
        f"{alone:.1%} for one tree, {run.one_vs_rest.mean():.1%} for one against the rest and "
        f"{run.shortest.mean():.1%} for the shortest code. {crossing}"
    )


def length_formula(run: Lengths, n_bits: int) -> str:
    rate = round(float(run.spelling.wrong[:, :n_bits].mean()), 3)
    book = run.spelling.book[:, :n_bits]
    apart = codes.hamming(book, book).sum() / (CLASSES * (CLASSES - 1))
    return (
        rf"\text{{wrong bits}} = L\,p = {n_bits} \times {rate:.3f} = {n_bits * rate:.1f}, \qquad "
        rf"\text{{half-way to a rival}} = \tfrac12 \times {apart:.1f} = {apart / 2:.1f}"
    )


def bagging_figure(coded: float, bagged: float) -> Figure:
    return charts.figure(
        charts.bars(
            ["Output code", "Bagging"],
            [coded, bagged],
            colour=[palette.TEST, palette.BASELINE],
            labels=[f"{coded:.1%}", f"{bagged:.1%}"],
        ),
        alt=f"The code errs {coded:.1%} and bagging {bagged:.1%}.",
        y=Axis("Test error", percent=True, range=(0, 1.2 * max(coded, bagged))),
    )

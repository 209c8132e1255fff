"""Other learners for the bits: boosted trees, which help, and nearest neighbours, which do not."""

from collections.abc import Sequence

import numpy as np

from ensembles.core.counting import counted
from ensembles.experiments.codes.digits import FEWEST_BITS, NEIGHBOUR_BITS, Boosted, Learner
from ensembles.figures import charts, palette
from ensembles.figures.charts import INK, Axis, Figure
from ensembles.figures.sweep import Frame, Slider, Sweep, tabulate

_DIGITS_SHOWN = 30
_LEARNER_COLOURS = (palette.PURPLE, palette.GREEN)


def boosted_sweep(run: Boosted) -> Sweep:
    rounds = np.arange(1, len(run.spellings) + 1)
    errors = np.array([spelling.error() for spelling in run.spellings])
    rates = np.array([spelling.wrong.mean(axis=0) for spelling in run.spellings])
    bits = np.arange(1, rates.shape[1] + 1)
    plain = charts.bars(bits, rates[0], "One tree", colour=charts.fade(palette.BASELINE, 0.4))
    curves = [
        charts.line(rounds, errors, "Code with boosted bits", colour=palette.TEST, markers=True),
        charts.line(rounds, run.uncoded, "AdaBoost alone, as many trees", colour=palette.GREEN),
        charts.hline(errors[0], "Code, no boosting"),
    ]

    def draw(r: int) -> Frame:
        summary = (
            f"After {counted(r, 'round')} a bit is wrong {rates[r - 1].mean():.1%} of the time, "
            f"and the decoded digit {errors[r - 1]:.1%}."
        )
        each = charts.figure(
            [plain, charts.bars(bits, rates[r - 1], "Boosted", colour=palette.TEST, width=0.5)],
            alt=summary,
            title="How often each bit is wrong",
            x=Axis("Bit", whole=True, grid=False),
            y=Axis("Test error of the bit", percent=True, range=(0, 1.05 * rates.max())),
            barmode="overlay",
        )
        whole = charts.figure(
            [curves, charts.points(r, errors[r - 1], colour=INK, size=12)],
            alt=boosted_outcome(run, r),
            title="How often the digit is wrong",
            x=Axis("Boosting rounds for each bit", range=(0.5, len(rounds) + 0.5), whole=True),
            y=Axis("Test error", percent=True, zero=True),
        )
        return Frame([each, whole], summary)

    return tabulate(Slider("round", "Boosting rounds", rounds.tolist(), play=True), draw)


def boosted_outcome(run: Boosted, r: int) -> str:
    plain, boosted = run.spellings[0], run.spellings[r - 1]
    if r == 1:
        change = f"With one round each bit is one tree, and the code errs {plain.error():.1%}."
    else:
        change = (
            f"Boosting each bit for {r} rounds takes the code's error from {plain.error():.1%} "
            f"to {boosted.error():.1%}."
        )
    return (
        f"{change} AdaBoost with no code and the same budget of {r * plain.book.shape[1]:,} "
        f"trees errs {run.uncoded[r - 1]:.1%}."
    )


def boosted_formula(run: Boosted, r: int) -> str:
    n_bits = run.spellings[0].book.shape[1]
    return (
        rf"h_b(x) = \arg\max_{{c \in \{{0, 1\}}}} \sum_{{t=1}}^{{{r}}} \alpha_{{b,t}}\,"
        rf"[\,h_{{b,t}}(x) = c\,], \qquad {n_bits} \times {r} = {n_bits * r} \text{{ trees}}"
    )


def neighbours_sweep(learners: Sequence[Learner]) -> Sweep:
    lengths = np.arange(FEWEST_BITS, NEIGHBOUR_BITS + 1)
    curves = []
    for learner, colour in zip(learners, _LEARNER_COLOURS, strict=True):
        level = np.full(len(lengths), learner.alone)
        curves += [
            charts.line(lengths, learner.spelling.errors(), learner.name, colour=colour),
            charts.line(lengths, level, colour=colour, dash="dash", width=1.5),
        ]

    def draw(n_bits: int) -> Frame:
        summary = " ".join(
            f"{each.name}: {each.alone:.1%} alone, {each.spelling.error(n_bits):.1%} with the code."
            for each in learners
        )
        errors = charts.figure(
            [curves, charts.vline(n_bits, dash="dot")],
            alt=summary,
            title="Test error (dashed: with no code)",
            x=Axis("Bits", range=(FEWEST_BITS - 1, NEIGHBOUR_BITS + 1)),
            y=Axis("Test error", percent=True, zero=True),
        )
        return Frame([*(_mistakes(each, n_bits) for each in learners), errors], summary)

    return tabulate(Slider("bits", "Code length", lengths.tolist(), play=True), draw)


def _mistakes(learner: Learner, n_bits: int) -> Figure:
    """A row for each digit that has a wrong bit, so that rare mistakes can be seen too."""
    spelling = learner.spelling
    rows = np.flatnonzero(spelling.wrong.any(axis=1))[:_DIGITS_SHOWN]
    misread = (spelling.answers(n_bits) != spelling.truth)[rows]
    down, across = np.nonzero(spelling.wrong[rows, :n_bits])
    groups = (
        (~misread[down], "Corrected", palette.GREEN, "circle"),
        (misread[down], "Misread", palette.MISTAKE, "square"),
    )
    return charts.figure(
        [
            charts.points(
                across[group] + 1, down[group] + 1, name, colour=colour, shape=shape, size=8,
                hoverinfo="skip",
            )
            for group, name, colour, shape in groups
        ],
        alt=f"{learner.name}: of {len(rows)} digits with wrong bits, {misread.sum()} are misread.",
        title=f"{learner.name}: the wrong bits",
        x=Axis("Bit", range=(0, NEIGHBOUR_BITS + 1), grid=False),
        y=Axis("Test digits with any wrong bit", range=(0, _DIGITS_SHOWN + 1), reverse=True),
    )  # fmt: skip


def neighbours_outcome(learners: Sequence[Learner], n_bits: int) -> str:
    sentences = []
    for learner in learners:
        spelling = learner.spelling
        spoiled = spelling.wrong[:, :n_bits].any(axis=1)
        saved = np.sum(spoiled & (spelling.answers(n_bits) == spelling.truth))
        sentences.append(
            f"{learner.name}: {spoiled.sum()} test digits have a wrong bit and {saved} of them "
            f"are corrected; the error is {spelling.error(n_bits):.1%}, against "
            f"{learner.alone:.1%} with no code."
        )
    return " ".join(sentences)


def neighbours_formula(learners: Sequence[Learner], n_bits: int) -> str:
    rows = [r"& P(\text{bit wrong}) && P(\text{bit wrong} \mid \text{another is})"]
    for learner in learners:
        shared, rate = learner.shared_mistakes(n_bits), learner.spelling.wrong[:, :n_bits].mean()
        given = r"\text{no mistakes}" if shared is None else f"{shared:.3f}"
        rows.append(rf"\text{{{learner.name}}} \quad & {rate:.3f} && {given}")
    return r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"

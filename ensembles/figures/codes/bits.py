"""Each bit's two-class problem on the plane, beside the decoding of the bits so far."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.counting import counted
from ensembles.experiments.codes.words import Coded
from ensembles.figures import palette
from ensembles.figures.codes.matrix import BIT_COLOURS, closest_pair, guarantee
from ensembles.figures.ensemble_scene import ensemble_scene
from ensembles.figures.scene import Curve, Panel, Scene
from ensembles.theory import codes

_SIDES = ("no: 0", "yes: 1")
_LONGEST_GROUP = 28  # characters in a panel's title


@dataclass(frozen=True, eq=False)
class BitByBit:
    """The scene, and for each of its steps a sentence and a formula."""

    scene: Scene
    outcomes: list[str]
    formulas: list[str]


def bit_by_bit(run: Coded) -> BitByBit:
    data, model, book = run.data, run.model, run.model.code_book_
    steps = range(1, book.shape[1] + 1)
    decoded = [model.classes_[codes.decode(run.test_bits[:, :n], book[:, :n])] for n in steps]
    errors = np.mean(np.array(decoded) != data.y_test, axis=1)
    labels = book[np.searchsorted(model.classes_, data.y)].T
    scene = ensemble_scene(model, data, step_name="Bits", member_name="Bit")
    problem = next(panel for panel in scene.panels if panel.shows == "member")
    names = [f"Bit {n}: {_group(run, book[:, n - 1])}?" for n in steps]
    nearest = Panel([f"The nearest code word, from {counted(n, 'bit')}" for n in steps])
    distances = [closest_pair(book[:, :n])[2] for n in steps]
    scene = replace(
        scene,
        panels=(replace(problem, title="{member}", classes=_SIDES, colours=BIT_COLOURS), nearest),
        members=scene.members and replace(scene.members, names=names),
        stretched=False,
        curves=(
            Curve("Test: the code", errors, palette.TEST),
            Curve("Test: no code", run.alone, palette.BASELINE),
        ),
        captions=[
            f"After {counted(n, 'bit')} the distance between the closest words is {d}, "
            f"{guarantee(d)}."
            for n, d in zip(steps, distances, strict=True)
        ],
    )
    outcomes = [
        f"Decoding {counted(n, 'bit')} gets {error:.1%} of the test points wrong. The same "
        f"learner, given all {len(book)} classes at once, gets {run.alone:.1%} wrong."
        for n, error in zip(steps, errors, strict=True)
    ]
    formulas = [
        rf"\text{{member {n} learns }} x \mapsto C_{{y,{n}}}, \qquad C_{{\cdot,{n}}} = "
        rf"({', '.join(map(str, book[:, n - 1]))}), \qquad "
        rf"\text{{{np.sum(row)} ones and {np.sum(row == 0)} zeros}}"
        for n, row in zip(steps, labels, strict=True)
    ]
    return BitByBit(scene, outcomes, formulas)


def _group(run: Coded, column: Array) -> str:
    *others, last = (name for name, bit in zip(run.names, column, strict=True) if bit)
    text = f"{', '.join(others)} or {last}" if others else last
    return (
        f"one of these {len(others) + 1} classes" if others and len(text) > _LONGEST_GROUP else text
    )

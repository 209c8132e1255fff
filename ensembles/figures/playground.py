"""The playground's scene and sentences."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.rounds import Stop
from ensembles.data.builtin import SOURCES
from ensembles.data.dataset import Dataset
from ensembles.experiments.playground import Plan, Trial, run
from ensembles.figures import palette
from ensembles.figures.ensemble_scene import ensemble_scene, points_scene
from ensembles.figures.scene import Curve, Plane, Scene
from ensembles.figures.wording import error_text

_ADVICE: dict[str | None, str] = {
    Stop.CHANCE: "Try a stronger base learner, such as a tree of depth 2.",
    Stop.HALF: "Try SAMME, or a deeper tree.",
    Stop.PERFECT: "Try a weaker base learner or noisier data.",
}


@dataclass(frozen=True)
class View:
    scene: Scene
    trial: Trial | None = None  # None when nothing could be fitted; the scene's notice says why


def _curves(trial: Trial, data: Dataset) -> list[Curve]:
    named = (
        ("Train", trial.curves.train, palette.TRAIN),
        ("Test", trial.curves.test, palette.TEST),
        ("Out of bag", trial.curves.out_of_bag, palette.OUT_OF_BAG),
    )
    where = "test" if len(data.y_test) else "train"
    single = Curve(f"One {trial.rival} ({where})", trial.rival_error, palette.BASELINE)
    return [*(Curve(name, y, colour) for name, y, colour in named if y is not None), single]


def _stopped(trial: Trial) -> str:
    advice = _ADVICE.get(trial.stop_reason, "")
    return f"Fitting stopped early: {trial.stop_reason}. {advice}".strip()


def view(plan: Plan, data: Dataset) -> View:
    if data.obstacle:
        return View(replace(points_scene(data), notice=data.obstacle))
    try:
        model, trial = run(plan, data)
    except ValueError as refusal:  # how an estimator says that it cannot take this data
        return View(replace(points_scene(data), notice=str(refusal)))
    if not len(trial.curves.train):
        return View(replace(points_scene(data), notice=_stopped(trial)))
    source = SOURCES.get(dict(data.origin).get("name", ""))
    truth = source.truth if source and len(data.axes) == 1 else None
    scene = ensemble_scene(
        model,
        data,
        curves=_curves(trial, data),
        step_name=plan.method.step_name,
        member_name=plan.method.member_name,
        residuals=not data.classes and getattr(model, "link", None) == "sum",
        flagged=data.mislabelled or None,
        truth=truth(Plane.of(data).grid()) if truth else None,
    )
    return View(scene, trial)


def verdict(trial: Trial, data: Dataset, step: int, step_name: str) -> str:
    """The ensemble at this step against the single learner, whichever is ahead."""
    curves = trial.curves
    tested = curves.test is not None
    errors = curves.train if curves.test is None else curves.test
    ours, theirs = error_text(data, errors[step - 1]), error_text(data, trial.rival_error)
    measure = f"{'test' if tested else 'training'} {'error' if data.classes else 'squared error'}"
    if ours == theirs:
        against = f"the same as a single {trial.rival}'s"
    else:
        side = "below" if errors[step - 1] < trial.rival_error else "above"
        against = f"{side} a single {trial.rival}'s {theirs}"
    where = "ensemble size" if step_name == "Ensemble size" else "step"
    sentence = f"At {where} {step}, the {measure} is {ours}, {against}"
    best = int(np.argmin(errors))
    if not tested:
        sentence += "; this data has no test set"
    elif best < step - 1 and errors[step - 1] > 1.15 * errors[best]:
        sentence += f"; it was lowest, {error_text(data, errors[best])}, back at {best + 1}"
    return f"{sentence}. {_stopped(trial) if trial.stop_reason else ''}".strip()

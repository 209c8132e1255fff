"""The stage on a page. The browser's side of this exchange is assets/stage/main.js."""

from typing import Any

import streamlit as st

from ensembles.core.settings import Real, Step
from ensembles.data.edits import MAX_ADDED, Edits, EditsSetting
from ensembles.figures.scene import Scene
from ensembles.figures.scene_packing import with_header
from ensembles.ui import address
from ensembles.ui.component import component


def stage(
    scene: Scene,
    *,
    key: str,
    step: Step = Step(),
    edits: EditsSetting | None = None,
    editing: bool = False,
    pick: tuple[Real, Real] | None = None,
) -> int:
    """Show a scene, and return its step as it was at the last release or pause.

    With `edits` the points can be edited, and the scene must show the data with those edits made.
    With `pick`, a click on the plane sets these two settings to fractions of the axes.
    """

    def hear() -> None:
        report = _report(key)
        if "step" in report:
            address.change(step, step.decode(step.encode(report["step"])))
        if edits and "edits" in report:
            added, removed = report["edits"]["added"], report["edits"]["removed"]
            address.change(edits, edits.decode(edits.encode(Edits(added, removed))))
        if pick and "pick" in report:
            for setting, fraction in zip(pick, report["pick"], strict=True):
                address.change(setting, setting.decode(str(fraction)))

    wanted = address.value(step) if scene.steps else None
    message = {
        "heard": _report(key).get("number", 0),
        "step": wanted,
        "edits": edits and vars(address.value(edits)),
        "maxAdded": MAX_ADDED,
        "editing": editing,
        "pick": pick and [address.value(setting) for setting in pick],
    }
    data = with_header(message, scene.packed)
    component("stage")(key=key, data=data, on_report_change=hear)
    return scene.steps if wanted is None else min(max(wanted, 1), scene.steps)


def _report(key: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get("report") or {}

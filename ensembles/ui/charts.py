"""Charts on a page: still ones, and ones that follow a drag."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from ensembles.core.settings import Scale, Setting, Step
from ensembles.figures.charts import Figure
from ensembles.figures.sweep import Slider, Sweep, still
from ensembles.ui import address
from ensembles.ui.component import component

HEIGHT = 380


@dataclass(frozen=True)
class Pick:
    """A point or cell that the user chose, by pointer or keyboard."""

    figure: int
    trace: int
    index: Any  # of a point, or the (row, column) of a cell
    x: Any
    y: Any


def chart(
    *figures: Figure,
    key: str,
    height: int = HEIGHT,
    columns: int | None = None,
    caption: str = "",
    on_pick: Callable[[Pick], None] | None = None,
) -> None:
    """Figures side by side, or stacked on a phone. `height` is that of one plot."""
    sweep(still(figures, caption), key=key, height=height, columns=columns, on_pick=on_pick)


def sweep(
    moving: Sweep,
    *,
    key: str,
    height: int = HEIGHT,
    columns: int | None = None,
    on_pick: Callable[[Pick], None] | None = None,
) -> dict[str, Any]:
    """Show a sweep, and return its sliders' values by name, as they were at the last release."""
    values = {slider.name: position(slider) for slider in moving.sliders}

    def moved() -> None:
        released = st.session_state[key].moved or {}
        for slider in moving.sliders:
            if slider.name in released:
                setting, value = _setting(slider), released[slider.name]
                stays_last = setting.default is None and value == slider.values[-1]
                address.change(setting, None if stays_last else value)

    def picked() -> None:
        pick = st.session_state[key].picked
        if pick and on_pick:
            index = tuple(pick["index"]) if isinstance(pick["index"], list) else pick["index"]
            on_pick(Pick(pick["figure"], pick["trace"], index, pick["x"], pick["y"]))

    data = {
        "packed": moving.packed,
        "values": values,
        "height": height,
        "columns": columns,
        "pickable": on_pick is not None,
    }
    component("charts")(key=key, data=data, on_moved_change=moved, on_picked_change=picked)
    return values


def position(slider: Slider) -> Any:
    """A slider's present value, for a page that needs it before the sweep is shown."""
    return slider.values[slider.index(address.value(_setting(slider)))]


def _setting(slider: Slider) -> Setting[Any]:
    if slider.default is None and isinstance(slider.values[-1], int):
        return Step(slider.name)
    default = slider.values[slider.index(slider.default)]
    return Scale(slider.name, slider.label, tuple(slider.values), default)

"""Charts that follow a drag: the browser holds every position, so dragging asks for nothing."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ensembles.figures.charts import Figure
from ensembles.figures.charts.packing import pack
from ensembles.figures.wording import minus

MAX_FRAMES = 5000


@dataclass(frozen=True)
class Slider:
    """A range input over `values`, which rise but need not be evenly spaced."""

    name: str  # in the address
    label: str
    values: Sequence[Any]
    default: float | None = None  # None is the last value, however many there are
    text: str | Sequence[str] = "{:g}"  # a format for the read-out, or one text per value
    play: bool = False  # with buttons to play and step

    def __post_init__(self) -> None:
        # Python's own numbers, which the address and JSON can hold.
        plain = tuple(value.item() if hasattr(value, "item") else value for value in self.values)
        if not plain:
            raise ValueError(f"The slider {self.label!r} has no values.")
        object.__setattr__(self, "values", plain)

    def index(self, value: float | None) -> int:
        """The position nearest to `value`."""
        if value is None:
            return len(self.values) - 1
        return min(range(len(self.values)), key=lambda i: abs(self.values[i] - value))

    def texts(self) -> list[str]:
        if isinstance(self.text, str):
            return [minus(self.text.format(value)) for value in self.values]
        return list(self.text)


@dataclass(frozen=True)
class Frame:
    """One position. The caption is plain text; of several lines, the first is the headline."""

    figures: Sequence[Figure]
    caption: str = ""


@dataclass(frozen=True)
class Sweep:
    """Packed for the browser when made, so that a cached sweep costs a rerun nothing."""

    sliders: tuple[Slider, ...]
    packed: str
    captions: tuple[str, ...]  # one per frame; the last slider varies fastest


def tabulate(sliders: Slider | Sequence[Slider], draw: Callable[..., Frame]) -> Sweep:
    """A sweep of `draw(value, ...)` for every combination of the sliders' values.

    What frames have in common travels once. Parts built outside `draw` are also packed only once,
    which is quicker. Give the axes ranges, or they will jump about during the drag.
    """
    sliders = (sliders,) if isinstance(sliders, Slider) else tuple(sliders)
    count = math.prod(len(slider.values) for slider in sliders)
    if count > MAX_FRAMES:
        raise ValueError(
            f"{count:,} frames is over the limit of {MAX_FRAMES:,}: use a closed form."
        )
    positions = itertools.product(*(slider.values for slider in sliders))
    return _sweep(sliders, [draw(*values) for values in positions])


def closed_form(
    sliders: Slider | Sequence[Slider], figures: Sequence[Figure], form: str, **constants: Any
) -> Sweep:
    """A sweep whose `figures` are filled in by the module `assets/charts/forms/<form>.js`.

    Its default export takes (values by slider name, fresh copies of the figures, constants),
    changes the figures' traces, layout and alt text, and returns the caption. If it also exports
    `sketchable`, `assets/charts/sketch.js` draws the figures during a drag.
    """
    sliders = (sliders,) if isinstance(sliders, Slider) else tuple(sliders)
    return _sweep(sliders, [Frame(figures)], form=form, constants=constants)


def still(figures: Sequence[Figure], caption: str = "") -> Sweep:
    """A chart that does not move is a sweep without sliders."""
    return _sweep((), [Frame(figures, caption)])


def _sweep(sliders: tuple[Slider, ...], frames: list[Frame], **form: Any) -> Sweep:
    content = {
        "sliders": [
            {
                "name": s.name,
                "label": s.label,
                "values": s.values,
                "texts": s.texts(),
                "play": s.play,
            }
            for s in sliders
        ],
        "frames": [vars(frame) for frame in frames],
    }
    return Sweep(sliders, pack(content | form), tuple(frame.caption for frame in frames))

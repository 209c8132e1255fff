"""The user's own data: one drawing and one table, kept in their session and nowhere else."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from ensembles.data.dataset import Dataset
from ensembles.data.drawing import NAME, Drawing, DrawingSetting
from ensembles.data.upload import Refused, Request, Upload
from ensembles.ui import address
from ensembles.ui.compute import compute_once

Result = TypeVar("Result")

DRAWN, UPLOADED = "drawn", "uploaded"
LINK_LACKS_TABLE = (
    "This link needs your uploaded table, which does not travel with it."
    " Whoever opens it must upload the same file on the Data page."
)
ABSENT = {
    DRAWN: "This link needs a drawing but does not hold one. Draw some points on the Data page.",
    UPLOADED: "This link needs an uploaded file, and a file does not travel in a link."
    " Upload it on the Data page and come back, or choose another data set.",
}


@dataclass
class OwnData:
    drawing: Drawing | None = None
    upload: Upload | None = None  # the last table that could be used
    refused: Refused | None = None  # a later one that could not
    waiting: Request | None = None  # still to be read
    latest: str = ""  # the slug of what was last made on the Data page


def mine() -> OwnData:
    own: OwnData = st.session_state.setdefault("own data", OwnData())
    return own


def labels() -> dict[str, str]:
    """What to call each kind of own data in a list of data sets."""
    upload = mine().upload
    return {DRAWN: NAME, UPLOADED: f"Your table: {upload.plane.name}" if upload else "Your table"}


def carry_drawing() -> None:
    """Put the drawing in this page's address, or take the one that the address brought."""
    own = mine()
    drawing = address.value(DrawingSetting(default=own.drawing))
    own.drawing = drawing or own.drawing


def datasets() -> dict[str, Dataset]:
    """Whichever of the two exist, by slug."""
    own, found = mine(), {}
    if own.drawing and len((drawn := own.drawing.dataset()).y):
        found[DRAWN] = drawn
    if own.upload:
        found[UPLOADED] = own.upload.plane
    return found


def privately(function: Callable[..., Result], *args: Hashable) -> Result:
    """Like `compute`, for a whole table: the last result stays in the user's session alone."""
    kept = st.session_state.setdefault("own results", {})
    name = f"{function.__module__}.{function.__qualname__}"
    if name not in kept or kept[name][0] != args:
        kept[name] = args, compute_once(partial(function, *args))
    result: Result = kept[name][1]
    return result


def forget_results() -> None:
    st.session_state.pop("own results", None)

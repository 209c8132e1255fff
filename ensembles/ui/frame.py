"""The places on a page, shared by the parts that fill them during one run."""

import time
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


@dataclass
class Frame:
    progress: DeltaGenerator
    presenting: bool
    controls: DeltaGenerator | None = None
    toolbar: DeltaGenerator | None = None
    fold: DeltaGenerator | None = None
    asked_at: float = field(default_factory=time.monotonic)
    finished: bool = False


def start(frame: Frame) -> None:
    """A run that replaces an unfinished one inherits its wait, and so its place in the queue."""
    previous: Frame | None = st.session_state.get("frame")
    if previous and not previous.finished:
        frame.asked_at = previous.asked_at
    st.session_state["frame"] = frame


def current() -> Frame:
    frame: Frame = st.session_state["frame"]
    return frame


def controls() -> DeltaGenerator:
    """Where controls go: `with frame.controls():` puts any widget among them."""
    return current().controls or st.container()


def toolbar() -> DeltaGenerator:
    """The row of buttons beside the page's title."""
    return current().toolbar or st.container()

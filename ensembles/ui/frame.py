"""The places on a page, shared by the parts that fill them during one run."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


@dataclass
class Frame:
    progress: DeltaGenerator
    presenting: bool
    controls: DeltaGenerator | None = None
    toolbar: DeltaGenerator | None = None
    fold: DeltaGenerator | None = None


def start(frame: Frame) -> None:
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

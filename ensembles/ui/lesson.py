"""The parts of a lesson."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from ensembles.ui import address, frame, record, sitemap
from ensembles.ui.layout import Tab, page, refusals, refuse
from ensembles.ui.predictions import Outcome, Prediction, predict
from ensembles.ui.text import note

__all__ = [
    "BreakIt",
    "Outcome",
    "Prediction",
    "Tab",
    "formula",
    "lesson",
    "refuse",
    "source",
    "what_happened",
]


@dataclass(frozen=True)
class BreakIt:
    """Settings at which the method fails, spelled as in the address; the rest go to defaults."""

    label: str
    why: str  # Markdown
    settings: Mapping[str, str]


def what_happened(sentence: str) -> None:
    """Plain text, computed from the present run."""
    note("What happened", sentence)


def formula(latex: str, words: str = "") -> None:
    """A formula with this run's numbers in it, and Markdown that explains its symbols."""
    if not frame.current().presenting:
        st.latex(latex)
        if words:
            st.markdown(words)


def source(*functions: Callable[..., Any]) -> None:
    """The real source of these functions, in a fold."""
    if frame.current().presenting:
        return
    names = ", ".join(f"`{function.__name__}`" for function in functions)
    fold = st.expander(f"The code that ran: {names}", key=f"source:{names}", on_change="rerun")
    if fold.open:
        # For a compiled function, its Python original.
        originals = (getattr(function, "py_func", function) for function in functions)
        fold.code("\n\n".join(textwrap.dedent(inspect.getsource(f)) for f in originals))


def _go(settings: Mapping[str, str]) -> None:
    address.jump(settings)
    st.session_state["jumps"] = st.session_state.get("jumps", 0) + 1  # scrolls to the picture


def _break_it(cases: Sequence[BreakIt]) -> None:
    st.header("Break it", anchor=False)
    for case in cases:
        st.markdown(case.why)
        st.button(case.label, icon=":material/bolt:", on_click=_go, args=(case.settings,))


def _explain_breakage(cases: Sequence[BreakIt]) -> None:
    for case in cases:
        if address.holds(case.settings):
            box = frame.controls().container(key="broken")
            box.markdown(f"**Why it breaks.** {case.why}")
            box.button("Back to the start", on_click=_go, args=({},), icon=":material/undo:")
            return


def onward() -> None:
    """Links to the lessons before and after this page, and the learner's record."""
    before, after = sitemap.neighbours(address.page())
    with st.container(
        key="onward",
        horizontal=True,
        horizontal_alignment="distribute",
        vertical_alignment="center",
    ):
        if before:
            st.page_link(before.file, label=f"Back: {before.title}", icon=":material/arrow_back:")
        record.show()
        if after:
            label, icon = f"Next: {after.title}", ":material/arrow_forward:"
            st.page_link(after.file, label=label, icon=icon, icon_position="right")


def lesson(
    question: str,
    setup: str,
    *,
    tabs: Sequence[Tab],
    predictions: Sequence[Prediction],
    break_it: BreakIt | Sequence[BreakIt],
) -> None:
    """A whole lesson. Only the open tab runs; the first opens with `setup`, which is Markdown."""
    cases = [break_it] if isinstance(break_it, BreakIt) else break_it
    if frame.current().presenting:

        def ask() -> None:
            with st.container(key="ask-the-class"):
                predict(predictions, presenting=True)

        page(question, setup, [*tabs, Tab("predict", "Predict", ask)])
        with frame.controls():
            _break_it(cases)
        return
    page(question, setup, tabs)
    _explain_breakage(cases)
    guess, breakage = st.container(key="exercises").columns([3, 2], border=True)
    # Before the prediction, whose experiment may take a while.
    with breakage:
        _break_it(cases)
    with guess, refusals():
        predict(predictions)
    onward()

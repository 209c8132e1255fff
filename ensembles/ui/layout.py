"""The layout of every page: a question, a column of words and controls, and the picture."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ensembles.core.settings import Choice, Step
from ensembles.ui import address, frame
from ensembles.ui.text import note


@dataclass(frozen=True)
class Tab:
    slug: str  # in links, so it never changes
    label: str
    show: Callable[[], None]
    intro: str = ""  # Markdown; while the tab is open it stands in for the lesson's set-up


class _RefusedError(Exception):
    pass


def refuse(sentence: str) -> NoReturn:
    """Put this sentence in place of the picture, and go on with the rest of the page."""
    raise _RefusedError(sentence)


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except _RefusedError as refusal:
        note("Nothing to show yet", str(refusal), "lab-warning")


def _open_tab(tabs: Sequence[Tab], picture: DeltaGenerator) -> tuple[Tab, DeltaGenerator]:
    if len(tabs) == 1:
        return tabs[0], picture
    setting = Choice("tab", "Tab", {tab.slug: tab.label for tab in tabs}, tabs[0].slug)
    slugs, labels = list(setting.options), list(setting.options.values())
    index, key = slugs.index(address.value(setting)), f"{address.page()}:tabs:{len(tabs)}"
    if st.session_state.get(key, labels[index]) != labels[index]:
        st.session_state[key] = labels[index]

    def changed() -> None:
        address.change(setting, slugs[labels.index(st.session_state[key])])

    address.scope(Step(), slugs[index])
    panes = picture.tabs(labels, default=labels[index], key=key, on_change=changed)
    return tabs[index], panes[index]


def page(question: str, setup: str, tabs: Sequence[Tab]) -> None:
    """Lay the page out and run its open tab. With a single tab there is no tab bar."""
    places = frame.current()
    lead = st.container(key="lead", horizontal=True, vertical_alignment="center")
    lead.title(question, anchor=False)
    places.toolbar = lead.container(key="toolbar", horizontal=True, width="content", gap="xsmall")
    body = st.container(key="body")
    words, picture = body.container(key="words"), body.container(key="picture")
    if places.presenting:
        menu = places.toolbar.popover("Settings", icon=":material/tune:", type="tertiary")
        places.controls = menu.container(key="controls", width=290)
    else:
        places.controls = body.container(key="controls")
    tab, pane = _open_tab(tabs, picture)
    if not places.presenting:
        opening = (setup, tab.intro) if tab is tabs[0] else (tab.intro or setup,)
        words.markdown("\n\n".join(opening))
    with pane, refusals():
        tab.show()

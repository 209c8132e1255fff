"""The one owner of the address: every setting that a run reads is written into the query string.

Values are kept as their spelling in the address, per page, so they survive a visit to another page.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from ensembles.core.settings import Setting, Value

_EVERYWHERE = "*"


@dataclass
class _State:
    page: str = ""
    saved: dict[str, dict[str, str]] = field(default_factory=dict)  # page, then key, to spelling
    link: dict[str, str] = field(default_factory=dict)  # overrides `saved` until a run completes
    shown: dict[str, str] = field(default_factory=dict)  # what the browser's address bar holds
    read: dict[str, str] = field(default_factory=dict)  # the settings of this run
    scopes: dict[tuple[str, str], str] = field(default_factory=dict)  # by page and setting
    moved: bool = False  # a control started this run


def _state() -> _State:
    state: _State | None = st.session_state.get("address")
    if state is None:
        state = st.session_state["address"] = _State()
    return state


def begin(page: str) -> None:
    """Start a run. An address that we did not write is a link, and replaces the page's settings."""
    state, query = _state(), st.query_params.to_dict()
    if page != state.page:
        state.page, state.link, state.shown, state.moved = page, {}, {}, False
    # After a quick second move the browser may still report the address from before the first.
    if query and query != state.shown and not state.moved:
        state.saved.pop(page, None)
        state.link, state.shown = dict(query), query
    state.read, state.moved = {}, False


def finish() -> None:
    state = _state()
    state.link, state.shown = {}, {name: text for name, text in state.read.items() if text}
    if state.shown != st.query_params.to_dict():
        st.query_params.from_dict(state.shown)


def key(setting: Setting[Any]) -> str:
    """Settings of one name but different defaults or scopes are remembered apart."""
    state = _state()
    scope = state.scopes.get((state.page, setting.name), "")
    return f"{state.page}:{setting.name}:{setting.encode(setting.default)}:{scope}"


def scope(setting: Setting[Any], within: str) -> None:
    """Remember this setting separately for each value of `within`: a step for each tab, say."""
    state = _state()
    state.scopes[state.page, setting.name] = within


def _slot(state: _State, setting: Setting[Any], everywhere: bool) -> tuple[dict[str, str], str]:
    if everywhere:
        return state.saved.setdefault(_EVERYWHERE, {}), setting.name
    return state.saved.setdefault(state.page, {}), key(setting)


def value(setting: Setting[Value], *, everywhere: bool = False) -> Value:
    """The setting's present value. With `everywhere`, it follows the user from page to page."""
    state = _state()
    saved, slot = _slot(state, setting, everywhere)
    if setting.name in state.link:
        saved[slot] = state.link[setting.name]
    present = setting.decode(saved[slot]) if slot in saved else setting.default
    if not (everywhere and present == setting.default):
        state.read[setting.name] = setting.encode(present)
    return present


def change(setting: Setting[Value], new: Value, *, everywhere: bool = False) -> None:
    """Set a value. For callbacks."""
    state = _state()
    saved, slot = _slot(state, setting, everywhere)
    saved[slot] = setting.encode(new)
    state.link.pop(setting.name, None)
    state.moved = True


def jump(settings: Mapping[str, str]) -> None:
    """Follow a link to this page: these settings, and defaults for the rest. For callbacks."""
    state = _state()
    state.saved.pop(state.page, None)
    state.link, state.moved = dict(settings), True


def holds(settings: Mapping[str, str]) -> bool:
    """Whether this run has read these settings, with these spellings."""
    return settings.items() <= _state().read.items()


def page() -> str:
    return _state().page


def query(*, without: str = "") -> str:
    """The query string for the settings read so far."""
    return urlencode({n: text for n, text in _state().read.items() if text and n != without})

"""Keeping text as text."""

import html
import re

import streamlit as st

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")


def plain(text: object) -> str:
    """Text that Streamlit's Markdown will show as it is, for labels and messages."""
    return _PUNCTUATION.sub(r"\\\1", " ".join(str(text).split()))


def note(heading: str, sentence: str, kind: str = "") -> None:
    """A plain sentence in a box, under a small heading."""
    body = f"<strong>{html.escape(heading)}</strong> {html.escape(sentence)}"
    st.html(f'<p class="lab-note {kind}">{body}</p>')

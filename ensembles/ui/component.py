"""Components whose JavaScript is plain modules, served from assets/ with no bundler."""

from functools import cache
from typing import Any

import streamlit as st

from ensembles.ui.files import asset

# Streamlit runs a component's text from a blob, where relative imports cannot resolve.
_LOADER = """
const module = await import(new URL("lab/{name}/main.js", document.baseURI));
export default module.default;
"""


@cache
def component(name: str) -> Any:
    """The function that mounts assets/<name>/main.js, styled by assets/<name>/style.css."""
    return st.components.v2.component(
        f"ensemble_lab_{name}", js=_LOADER.format(name=name), css=asset(f"{name}/style.css")
    )

"""Asking where to get a published experiment's table, which is not bundled."""

from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from ensembles.data import uci
from ensembles.data.tables import Table, TableError
from ensembles.ui.compute import compute_once
from ensembles.ui.text import note

_THIS_COMPUTER = (None, "localhost", "127.0.0.1", "::1")


def at_the_server() -> bool:
    """Whether the user sits at the computer that runs the app, so that its folders are theirs."""
    context = st.context
    opened_at = urlsplit(context.url or "").hostname
    relayed = any(name in context.headers for name in ("X-Forwarded-For", "Forwarded"))
    return context.ip_address in _THIS_COMPUTER and opened_at in _THIS_COMPUTER and not relayed


def benchmark_table(slug: str) -> Table | None:
    """The table, once the user has fetched it; until then, the means to do so."""
    tables: dict[str, Table] = st.session_state.setdefault("benchmark tables", {})
    if slug in tables:
        return tables[slug]
    place = st.empty()
    box = place.container(border=True)
    box.markdown(
        f"The **{uci.ENTRIES[slug].label.lower()}** table does not come with the app. Fetch it "
        "once from OpenML, which needs the internet, and the experiment runs here."
    )
    download = box.button("Fetch from OpenML", icon=":material/cloud_download:", type="primary")
    folder = at_the_server() and box.text_input(
        "Or name a folder on this computer that holds it",
        key="benchmark folder",
        persist_state="session",
        help=f"A file whose name contains “{uci.ENTRIES[slug].file_word}”, in any usual format.",
    )
    try:
        if download:
            with box, st.spinner(f"Asking OpenML, for up to {uci.PATIENCE_SECONDS} seconds"):
                tables[slug] = uci.from_openml(slug)
        elif folder:
            tables[slug] = compute_once(partial(uci.from_folder, slug, folder.strip(" \"'")))
        else:
            return None
    except TableError as error:
        with box:
            note("Not loaded", str(error), "lab-warning")
        return None
    place.empty()
    return tables[slug]

"""What surrounds every page: navigation, presenter mode, sharing, and the address."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ensembles.core.settings import Flag
from ensembles.ui import address, frame, own_data, record, share, sitemap
from ensembles.ui.admission import admitted
from ensembles.ui.component import component
from ensembles.ui.files import asset

PRESENT = Flag("present", "Present")


def _pages() -> dict[str, list[st.Page]]:
    groups: dict[str, list[st.Page]] = {}
    for entry in sitemap.PAGES:
        home = entry is sitemap.PLAYGROUND
        page = st.Page(
            Path(entry.file), title=entry.title, url_path=entry.path or None, default=home
        )
        groups.setdefault(entry.group, []).append(page)
    return groups


def _navigate() -> st.Page:
    if "pages" not in st.session_state:  # making them looks at every file on the disk
        st.session_state["pages"] = _pages()
    return st.navigation(st.session_state["pages"], position="top")


def _toolbar(presenting: bool) -> None:
    bar = frame.toolbar()
    sharing = bar.button("Share", icon=":material/qr_code_2:", type="tertiary")
    bar.button(
        "Exit" if presenting else "Present",
        key="present",
        icon=":material/fullscreen_exit:" if presenting else ":material/co_present:",
        type="tertiary",
        on_click=lambda: address.change(PRESENT, not presenting, everywhere=True),
    )
    if sharing:
        url = share.link(st.context.url or "", address.query(without=PRESENT.name))
        share.dialog(url, needs_table=address.holds({"dataset": own_data.UPLOADED}))


def _tell_browser(presenting: bool) -> None:
    """Presenter keys, reconnecting, scrolling and the learner's record are in assets/shell/."""
    component("shell")(
        key="shell",
        data={
            "presenting": presenting,
            "jumps": st.session_state.get("jumps", 0),
            "record": record.entries(),
        },
        on_record_change=lambda: record.restore(st.session_state["shell"].get("record")),
        on_reconnected_change=lambda: None,
    )


def run() -> None:
    with admitted():
        page = _navigate()
        show(sitemap.entry(page.url_path), page.run)


def show(entry: sitemap.Entry, content: Callable[[], None]) -> None:
    title = f"{entry.title} · Ensemble Lab"
    st.set_page_config(title, page_icon=asset("icon.svg"), layout="wide")
    st.logo(asset("logo.svg"), size="large")
    address.begin(entry.path)
    presenting = address.value(PRESENT, everywhere=True)
    st.html(f"<style>{asset('app.css')}{asset('present.css') if presenting else ''}</style>")
    hidden = st.container(key="status")
    frame.start(frame.Frame(hidden.empty(), presenting))
    content()
    _toolbar(presenting)
    with hidden:
        _tell_browser(presenting)
    address.finish()


def apologise(error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit has already written to the server's log."""
    st.error("Something went wrong with these settings. Try others, or start this page afresh.")
    st.button("Start afresh", on_click=address.jump, args=({},))
    return True

"""A link to exactly this picture, as text to copy and as a QR code."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from ensembles.ui.own_data import LINK_LACKS_TABLE


def link(page_url: str, query: str) -> str:
    """In a classroom, name the address that students can reach, not the lecturer's localhost."""
    parts = urlsplit(page_url)
    if parts.hostname in ("localhost", "127.0.0.1"):
        host = st.get_option("browser.serverAddress")
        if host != "localhost":
            parts = parts._replace(netloc=parts.netloc.replace(parts.hostname, host))
    return parts._replace(path=parts.path or "/", query=query).geturl()


@st.dialog("Share this picture", width="medium")
def dialog(url: str, *, needs_table: bool) -> None:
    st.code(url, language=None, wrap_lines=len(url) < 400)
    if needs_table:
        st.info(LINK_LACKS_TABLE)
    if urlsplit(url).hostname in ("localhost", "127.0.0.1"):
        st.caption(
            "This link opens wherever Ensemble Lab runs on the same computer. To let other devices"
            " in, start it with `ensemble-lab --classroom`."
        )
    try:
        code = segno.make(url, error="l", micro=False)
    except segno.DataOverflowError:
        st.info("With so many drawn points the link is too long for a QR code. Copy it instead.")
        return
    picture = code.svg_data_uri(light="white", omitsize=True)
    st.html(f'<img class="lab-qr" alt="A QR code of the link above" src="{picture}">')

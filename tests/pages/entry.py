"""The app for AppTest, which can neither run an `st.App` nor open a page by its address."""

import streamlit as st

from ensembles.ui import shell, sitemap

entry = st.session_state["test-page"]
pages = [st.Page(page.file, default=page == entry) for page in sitemap.PAGES]
shell.show(entry, st.navigation(pages).run)

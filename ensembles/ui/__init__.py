"""The shell, lesson parts, controls, caches and launcher: the only users of Streamlit."""

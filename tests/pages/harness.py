"""Running a page without a browser."""

import html
import re

from streamlit.testing.v1 import AppTest

from ensembles.ui import sitemap
from ensembles.ui.files import ROOT


def visit(path="", **query):
    """The page at this address, after its first run, which must not have raised."""
    app = AppTest.from_file(str(ROOT / "tests" / "pages" / "entry.py"), default_timeout=120)
    app.session_state["test-page"] = sitemap.entry(path)
    app.query_params.update({name: str(value) for name, value in query.items()})
    return rerun(app)


def rerun(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace + [app.exception[0].message]
    return app


def notes(app):
    """The boxed sentences, by heading: notes(app)["What happened"]."""
    pattern = r'<p class="lab-note[^>]*><strong>(.*?)</strong> (.*?)</p>'
    found = (re.match(pattern, node.proto.body, re.S) for node in app.get("html"))
    return {html.unescape(match[1]): html.unescape(match[2]) for match in found if match}


def pictures(app):
    """The protos of the stages and charts on the page."""
    protos = (node.proto for node in app.get("bidi_component"))
    return [proto for proto in protos if not proto.component_name.endswith("shell")]


def address(app):
    return {k: v[0] if isinstance(v, list) else v for k, v in app.query_params.items()}


def widget(widgets, label):
    """widget(app.slider, "Noise")"""
    return next(found for found in widgets if found.label == label)

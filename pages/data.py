"""The user's own data: a drawing, or a table that is uploaded or pasted."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from ensembles.core.settings import SEED, Flag
from ensembles.data import drawing as drawings
from ensembles.data.builtin import SOURCES
from ensembles.data.drawing import Drawing, DrawingSetting
from ensembles.data.edits import MAX_ADDED
from ensembles.data.projection import PICTURE_ROWS, as_table
from ensembles.data.tables import table_csv
from ensembles.figures import own_data as figures
from ensembles.ui import address, frame, own_data, sitemap, uploads
from ensembles.ui.charts import chart
from ensembles.ui.compute import compute
from ensembles.ui.controls import control, more_settings
from ensembles.ui.datasets import EDITS, footnote
from ensembles.ui.layout import Tab, page
from ensembles.ui.lesson import onward
from ensembles.ui.stage import stage
from ensembles.ui.text import note

MODEL = Flag("model", "Show what bagged trees learn", True)
PREVIEW_HEIGHT = 320


def next_steps(query: dict[str, str], name: str, csv: Callable[[], bytes], ready: bool) -> None:
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    for entry, label, icon in (
        (sitemap.PLAYGROUND, "Open in the playground", ":material/play_circle:"),
        (sitemap.entry("compare"), "Compare methods on it", ":material/leaderboard:"),
    ):
        row.page_link(entry.file, label=label, icon=icon, query_params=query, disabled=not ready)
    row.download_button(
        "Download as CSV",
        csv,
        name,
        "text/csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
        disabled=not ready,
    )


def choose_drawing() -> Drawing:
    kept = own_data.mine().drawing
    if kept and drawings.START.name not in st.query_params:  # it may have come in another link
        for setting in drawings.RECIPE:
            address.change(setting, getattr(kept, setting.name))
        address.scope(EDITS, kept.start)
        address.change(EDITS, kept.edits)
    drawing = Drawing(control(drawings.START))
    if drawing.start in ("blank", "blobs"):
        drawing = replace(drawing, classes=control(drawings.CLASSES))
    if drawing.start in SOURCES and SOURCES[drawing.start].generated:
        drawing = replace(drawing, size=control(drawings.SIZE), noise=control(drawings.NOISE))
        with more_settings():
            drawing = replace(drawing, seed=control(SEED))
    address.scope(EDITS, drawing.start)
    return replace(drawing, edits=address.value(EDITS))


def show_drawing() -> None:
    own, drawing = own_data.mine(), choose_drawing()
    canvas = drawing.canvas()
    if drawing != own.drawing and len(canvas.y):
        own.latest = own_data.DRAWN
    own.drawing = drawing
    scene = compute(figures.drawing_scene, canvas, control(MODEL))
    # A stage of its own for each start, so that Undo cannot bring back another's strokes.
    stage(scene, key=f"drawing:{drawing.start}", edits=EDITS, editing=True)
    data = drawing.dataset()
    note("Your drawing", figures.drawing_summary(data))
    query = {"dataset": own_data.DRAWN, "drawing": DrawingSetting().encode(drawing)}
    next_steps(query, "drawing.csv", partial(table_csv, as_table(data)), not data.obstacle)
    footnote(f"The link holds the drawing, with up to {MAX_ADDED} added points. {data.credit}")


def show_table() -> None:
    uploads.intake()
    upload = uploads.current()
    if upload is None:
        st.markdown(
            "Give one row for each example and one column for each measurement, with a column "
            "for the thing to predict. There is no need to tidy it first: semicolons, decimal "
            "commas, titles, gaps and text columns are all understood, and this page will say "
            f"what it did with them. Live pictures use a sample of up to {PICTURE_ROWS:,} rows."
        )
        return
    table = upload.table
    note("Your table", figures.table_summary(upload))
    picture, cells = st.columns(2)
    with picture:
        scatter = own_data.privately(figures.table_picture, upload.plane)
        chart(scatter, key="table", height=PREVIEW_HEIGHT - 30)
    cells.dataframe(
        figures.preview(table), height=PREVIEW_HEIGHT, hide_index=True, placeholder="missing"
    )
    query = {"dataset": own_data.UPLOADED}
    next_steps(query, "table.csv", partial(table_csv, table), not upload.plane.obstacle)
    changes = (*table.notes, *own_data.privately(figures.learned_changes, table))
    items = "".join(f"<li>{html.escape(change)}</li>" for change in changes)
    st.subheader("What was left out, filled in or encoded", anchor=False)
    st.html(f'<ul style="overflow-wrap: anywhere">{items or "<li>Nothing.</li>"}</ul>')
    if upload.request.name == uploads.EXAMPLE:
        footnote(uploads.EXAMPLE_CREDIT)


page(
    "What would an ensemble make of your data?",
    "",
    [
        Tab(
            "draw",
            "Draw",
            show_drawing,
            "Pick a class under the picture, then click, or drag to spray. Can you draw something "
            "that trees find hard?\n\nWhat you draw appears under **Data set** in the playground "
            "and in every lesson that it suits.",
        ),
        Tab(
            "upload",
            "Upload or paste",
            show_table,
            "Your table appears under **Data set** on the other pages until you close or reload "
            "this one. No other user can see it, and it does not travel in a link.",
        ),
    ],
)
if not frame.current().presenting:
    onward()

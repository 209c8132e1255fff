"""A small editable table of (x, y) points, tied to the address."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from ensembles.experiments.trees.stump import LARGEST, MOST_ROWS, Table, TableSetting
from ensembles.ui import address, frame

_ROW_HEIGHT = 30


def _number(cell: float | None) -> float:
    return math.nan if cell is None else cell


def _edited(start: Table, changes: dict[str, Any]) -> Table:
    """The rows after the editor's changes to `start`, with NaN in empty cells."""
    edits = {int(i): cells for i, cells in changes.get("edited_rows", {}).items()}
    rows = [
        {"x": x, "y": y} | edits.get(i, {})
        for i, (x, y) in enumerate(start)
        if i not in changes.get("deleted_rows", ())
    ]
    pairs = [(row.get("x"), row.get("y")) for row in (*rows, *changes.get("added_rows", ()))]
    return tuple((_number(x), _number(y)) for x, y in pairs)


def point_table(setting: TableSetting) -> Table:
    """Draw the table among the controls, and return its complete rows."""
    table = address.value(setting)
    start, version = st.session_state.get("point-table", (table, 0))

    def typed() -> Table:
        return _edited(start, st.session_state.get(f"point-table:{version}", {}))

    # A new editor loses the cursor and any half-typed row, so it is made only when a link or a
    # button has changed the points.
    if setting.decode(setting.encode(typed())) != table:
        start, version = table, version + 1
    st.session_state["point-table"] = start, version
    column = st.column_config.NumberColumn(min_value=0, max_value=LARGEST, step=0.01, format="%g")
    with frame.controls():
        st.data_editor(
            pd.DataFrame(start, columns=["x", "y"], dtype=float),
            key=f"point-table:{version}",
            on_change=lambda: address.change(setting, typed()),
            column_config={"x": column, "y": column},
            num_rows="dynamic",
            hide_index=True,
            row_height=_ROW_HEIGHT,
        )
        if len(typed()) > len(table) == MOST_ROWS:
            st.caption(f"Only the first {MOST_ROWS} complete rows count.")
        elif len(typed()) > len(table):
            st.caption("A row counts once both of its cells hold a number.")
        else:
            st.caption(f"Type over a cell, or add a row. Numbers run from 0 to {LARGEST}.")
        if table != setting.default:
            st.button(
                "Restore the five points", on_click=address.change, args=(setting, setting.default)
            )
    return table

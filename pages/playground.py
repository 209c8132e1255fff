"""The playground: any method, on any data set."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ensembles.catalog import methods_for
from ensembles.core.settings import SEED, Choice, Setting
from ensembles.data.builtin import SOURCES
from ensembles.data.dataset import Dataset
from ensembles.experiments.playground import Plan
from ensembles.figures import export
from ensembles.figures.playground import verdict, view
from ensembles.ui import address, frame, sitemap
from ensembles.ui.compute import compute
from ensembles.ui.controls import control, more_settings
from ensembles.ui.datasets import EDITS, dataset_control
from ensembles.ui.layout import Tab, page
from ensembles.ui.lesson import onward, source, what_happened
from ensembles.ui.stage import stage

IN_VIEW = 3  # settings of a method that stay out of the fold


def choose_method(data: Dataset) -> Plan:
    methods = methods_for(data.task)
    labels = {slug: method.label for slug, method in methods.items()}
    method = methods[control(Choice("method", "Method", labels, "bagging"))]
    shown: list[Setting[Any]] = []

    def read(setting: Setting[Any]) -> Any:
        if len(shown) < IN_VIEW:
            shown.append(setting)
            return control(setting)
        with more_settings():
            return control(setting)

    values = method.resolve(data.task, read)
    return Plan(method.slug, tuple(values.items()), address.value(SEED))


def take_it_home(plan: Plan, data: Dataset, step: int) -> None:
    menu = frame.toolbar().popover(
        "Download", icon=":material/download:", type="tertiary", key="downloads", on_change="rerun"
    )
    if not menu.open:
        return
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "Python script": (f"{plan.slug}.py", partial(export.script, plan, data, step)),
        "Jupyter notebook": (f"{plan.slug}.ipynb", partial(export.notebook, plan, data, step)),
        "Training points (CSV)": ("train.csv", partial(export.points_csv, data)),
    }
    if len(data.y_test):
        files["Test points (CSV)"] = ("test.csv", partial(export.points_csv, data, test=True))
    for label, (name, make) in files.items():
        menu.download_button(label, make, name, on_click="ignore", width="stretch")
    menu.caption("The code reproduces the errors on screen. For the picture, use **Save picture**.")


def playground() -> None:
    data = dataset_control("moons", among=list(SOURCES), editable=True)
    plan = choose_method(data)
    method = plan.method
    shown = compute(view, plan, data)
    step = stage(shown.scene, key="playground", edits=EDITS)
    if shown.trial:
        what_happened(verdict(shown.trial, data, step, method.step_name))
        take_it_home(plan, data, step)
    if not frame.current().presenting:
        lesson = sitemap.entry(method.lesson)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{method.label}.** {method.summary}", width="stretch")
            st.page_link(lesson.file, label=f"Lesson: {lesson.title}", icon=":material/school:")
        source(method.source)


page(
    "Can many rough models make one good one?",
    "Drag the slider above the picture, or press play, to watch the ensemble form. Point anywhere"
    " to see its members vote.",
    [Tab("playground", "Playground", playground)],
)
if not frame.current().presenting:
    onward()

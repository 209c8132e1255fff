"""Four benchmark tables of the UCI repository, from OpenML or from a folder. None is bundled."""

import queue
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.datasets import fetch_openml
from sklearn.utils import Bunch

from ensembles.data.tables import Table, TableError, read_table

PATIENCE_SECONDS = 15
SUFFIXES = (".csv", ".tsv", ".arff", ".data", ".all-data", ".xlsx")


@dataclass(frozen=True)
class Entry:
    label: str
    openml_id: int
    file_word: str  # what the name of its file contains
    shape: tuple[int, int]
    credit: str


ENTRIES = {
    "breast-cancer": Entry(
        "Breast cancer", 15, "breast", (699, 9), "Wolberg, doi:10.24432/C5HP4Z"
    ),
    "ionosphere": Entry(
        "Ionosphere", 59, "ionosphere", (351, 34),
        "Sigillito, Wing, Hutton and Baker, doi:10.24432/C5W01B",
    ),
    "glass": Entry("Glass", 41, "glass", (214, 9), "German, doi:10.24432/C5WW2P"),
    "sonar": Entry(
        "Sonar", 40, "sonar", (208, 60), "Sejnowski and Gorman, doi:10.24432/C5T01Q"
    ),
}  # fmt: skip


def from_openml(slug: str) -> Table:
    """Download a table, or take it from scikit-learn's cache. Raises `TableError` offline."""
    entry = ENTRIES[slug]
    answers: queue.SimpleQueue[Bunch | Exception] = queue.SimpleQueue()

    def download() -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # it warns before each retry
                answers.put(
                    fetch_openml(data_id=entry.openml_id, as_frame=True, n_retries=1, delay=0.01)
                )
        except Exception as error:
            answers.put(error)

    # fetch_openml has no timeout, and a firewall that drops packets would keep it waiting.
    threading.Thread(target=download, daemon=True).start()
    try:
        answer = answers.get(timeout=PATIENCE_SECONDS)
    except queue.Empty:
        answer = TimeoutError()
    if isinstance(answer, Exception):
        cause = (
            "OpenML cannot be reached: this computer seems to be offline, or the site is down."
            if isinstance(answer, OSError)
            else f"OpenML sent something other than the {entry.label.lower()} table."
        )
        raise TableError(f"{cause} Name a folder that holds the tables instead.") from answer
    return _checked(entry, Table(answer.data, answer.target.astype("str"), "classification"))


def from_folder(slug: str, folder: str | Path) -> Table:
    """Read the file in `folder` whose name contains "sonar", "ionosphere", "glass" or "breast"."""
    entry = ENTRIES[slug]
    try:
        files = sorted(Path(folder).expanduser().iterdir())
    except (OSError, ValueError, RuntimeError):
        raise TableError(f"There is no folder “{folder}” that can be opened.") from None
    for file in files:
        if entry.file_word in file.name.lower() and file.suffix.lower() in SUFFIXES:
            try:
                return _checked(entry, read_table(file, task="classification"))
            except TableError as error:
                raise TableError(f"{file.name}: {error}") from None
    raise TableError(f"The folder has no table with “{entry.file_word}” in its name.")


def _checked(entry: Entry, table: Table) -> Table:
    rows, inputs = entry.shape
    # UCI's own breast cancer file starts with a sample number, which is no measurement.
    if table.features.shape not in (entry.shape, (rows, inputs + 1)):
        raise TableError(
            f"The published {entry.label.lower()} table has {rows} rows and {inputs} inputs; "
            f"this one has {len(table)} and {table.features.shape[1]}."
        )
    try:
        features = table.features.iloc[:, -inputs:].astype(np.float64)
    except ValueError:
        raise TableError(f"The {entry.label.lower()} table should hold only numbers.") from None
    return Table(features, table.target, "classification")

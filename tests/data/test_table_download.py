"""A data set downloads as a CSV that reads back the same and is safe in a spreadsheet."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from ensembles.data import make_dataset
from ensembles.data.builtin import SOURCES
from ensembles.data.projection import as_table
from ensembles.data.tables import Table, read_table, spreadsheet_csv, table_csv

AWKWARD_NAMES = ["<img src=x>", "$x$", "**a**", "=1+1", '"); print(1) #', "@a", "'+b", "a;b,c"]


def assert_reads_back(table):
    again = read_table(io.BytesIO(table_csv(table)))
    pd.testing.assert_frame_equal(again.features, table.features, check_exact=True)
    assert again.target.tolist() == table.target.tolist()
    assert (again.target.name, again.task) == (table.target.name, table.task)


@pytest.mark.parametrize("name", SOURCES)
def test_built_in_sets(name):
    assert_reads_back(as_table(make_dataset(name, size=40)))


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "NA"])
def test_awkward_names_gaps_and_text(name):
    features = pd.DataFrame({name: [1.0, np.nan, 1e-20, -4.0], "site": ["-x", "y", None, "y"]})
    assert_reads_back(Table(features, pd.Series([name, "b"] * 2, name="kind"), "classification"))


def test_a_label_that_would_be_guessed_wrongly():
    features = pd.DataFrame({"class": ["a", "b"] * 5, "x": np.linspace(0, 1, 10)})
    assert_reads_back(Table(features, pd.Series([1.0, 2.0] * 5, name="rooms"), "regression"))


def test_a_large_table_is_marked_without_being_read_back():
    features = pd.DataFrame(np.random.default_rng(0).random((6000, 20)).round(3)).add_prefix("x")
    table = Table(features, pd.Series(["a", "b"] * 3000, name="class"), "classification")
    assert b"class (class to predict)" in table_csv(table)
    assert_reads_back(table)


def test_no_text_can_run_as_a_formula():
    written = spreadsheet_csv(pd.DataFrame({"=a": ["=1+1", "@b", "-c"], "n": [-1.5, 2, 3]}))
    cells = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))
    assert cells == [["'=a", "n"], ["'=1+1", "-1.5"], ["'@b", "2.0"], ["'-c", "3.0"]]

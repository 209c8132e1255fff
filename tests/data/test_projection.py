"""A table becomes a data set of two inputs."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from ensembles.data.preparation import preparation_notes
from ensembles.data.projection import PICTURE_ROWS, project, telling_columns
from ensembles.data.tables import Table


@pytest.fixture
def iris():
    return Table(*load_iris(return_X_y=True, as_frame=True), "classification")


def test_the_first_choice_of_columns_is_the_informative_pair(iris):
    assert set(telling_columns(iris)) == {"petal length (cm)", "petal width (cm)"}
    noise = pd.DataFrame(np.random.default_rng(0).random((200, 4)), columns=list("abcd"))
    assert set(telling_columns(Table(noise, noise["b"] - noise["d"], "regression"))) == {"b", "d"}


def test_components_are_those_of_the_training_rows(iris):
    data = project(iris, "Iris")
    rows = project(iris, "Iris", tuple(iris.features)).X
    variances = np.linalg.eigvalsh(np.corrcoef(rows.T))[::-1]
    np.testing.assert_allclose(np.cov(data.X.T, ddof=0), np.diag(variances[:2]), atol=1e-9)
    assert data.axes[0] == f"Component 1 ({variances[0] / 4:.0%} of variance)"


def test_a_large_table_is_sampled_without_losing_a_class():
    labels = pd.Series(["common"] * 49_999 + ["rare"])
    table = Table(pd.DataFrame({"x": np.arange(50_000.0)}), labels, "classification")
    data = project(table, "Large", ("x",))
    assert len(data.y) + len(data.y_test) == PICTURE_ROWS
    assert data.classes == ("common", "rare")
    assert data.obstacle is None


@pytest.mark.parametrize("columns", [("x", "site"), ("flat",), ()])
def test_gaps_text_and_constants_give_finite_points(columns):
    features = pd.DataFrame({"x": [1, np.nan, 2, 9], "site": ["b", "a", None, "a"], "flat": 1.0})
    data = project(Table(features, pd.Series(list("pqpq")), "classification"), "Small", columns)
    assert data.X.shape == (4, 2)
    assert np.isfinite(data.X).all()
    if "x" in columns:
        assert data.X.tolist() == [[1, 1], [2, 0], [2, 2], [9, 0]]
    filled, encoded = preparation_notes(features)
    assert "1 missing number in “x”" in filled
    assert "2 values of “site”" in encoded


def test_the_first_choice_of_columns_does_not_flatter_the_test_rows():
    agreements = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        noise = pd.DataFrame(rng.normal(size=(40, 200))).rename(columns=str)
        table = Table(noise, pd.Series(rng.normal(size=40), name="y"), "regression")
        data = project(table, "Noise", telling_columns(table))
        seen = np.corrcoef(data.X[:, 0], data.y)[0, 1]
        agreements.append(np.sign(seen) * np.corrcoef(data.X_test[:, 0], data.y_test)[0, 1])
    assert abs(np.mean(agreements)) < 0.2  # three standard errors

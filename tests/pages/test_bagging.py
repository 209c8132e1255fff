import re

import pytest

from tests.pages.harness import address, notes, rerun, visit, widget


def outcome(app):
    return notes(app)["What happened"]


def test_a_sample_has_as_many_rows_as_the_data_and_fewer_points():
    app = visit("bagging", points=10)
    rows, held, left_out = re.search(
        r"has (\d+) .* holds (\d+) .* leaves (\d+)", outcome(app)
    ).groups()
    assert int(rows) == 10 == int(held) + int(left_out)
    assert "= 0.3487" in app.latex[0].value


@pytest.mark.parametrize(("m", "share"), [(1, "1.00000"), (5, "0.67232"), (100, "0.63397")])
def test_coverage_is_worked_for_the_size_in_the_link(m, share):
    assert f"= {share} " in visit("bagging", tab="coverage", m=m).latex[0].value


def test_the_vote_is_worked_at_the_step_in_the_link():
    app = visit("bagging", tab="vote", step=7)
    assert "the vote of 7 errs" in outcome(app)
    assert re.search(r"\\frac\{[0-7]\}\{7\}", app.latex[0].value)


def test_one_tree_judges_only_the_points_that_it_left_out():
    judged = [
        int(re.search(r"\}\{(\d+)\} = ", app.latex[0].value)[1])
        for app in (visit("bagging", tab="out-of-bag", trees=n) for n in (1, 100))
    ]
    assert 50 < judged[0] < 100
    assert judged[1] == 200


def test_a_tree_gains_and_naive_bayes_does_not():
    tree, bayes = outcome(visit("bagging", tab="stability")).split("Naive Bayes")
    assert "a gain of" in tree
    assert "no clear change" in bayes


def test_disjoint_parts_break_on_a_small_set():
    app = visit("bagging", tab="coverage")
    app = rerun(widget(app.button, "Split a small set 15 ways").click())
    assert address(app).items() >= {("tab", "committees"), ("parts", "15")}
    assert re.search(r"disjoint parts [\d.]+% \(worse\)", outcome(app))
    assert r"\tfrac{13}{14} = 0.93" in app.latex[0].value


@pytest.mark.parametrize("tab", ["sample", "vote", "out-of-bag", "stability", "committees"])
def test_ten_points_of_ten_classes_still_give_a_sentence(tab):
    app = visit("bagging", tab=tab, dataset="blobs", classes=10, size=10, learner="neighbours")
    assert "nan" not in (outcome(app) + app.latex[0].value).lower()

import re

import pytest

from tests.pages.harness import notes, pictures, visit


def happened(**query):
    return notes(visit("bayesian", **query))["What happened"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"points": 0}, "a tie everywhere"),
        ({"points": 1}, "1,116 lines fit"),
        ({"label_noise": 0.2, "points": 30}, "nobody is left to vote"),
    ],
)
def test_the_version_space_from_full_to_empty(query, words):
    assert words in happened(**query)


@pytest.mark.parametrize(
    ("doubt", "words"),
    [(0, "fewest mistakes"), (0.2, "weight by 4."), (0.5, "the prior stands")],
)
def test_the_cost_of_a_mistake_follows_the_assumed_noise(doubt, words):
    app = visit("bayesian", tab="posterior", doubt=doubt, dataset="xor", size=10, points=10)
    assert words in notes(app)["What happened"]
    assert "nan" not in app.latex[0].value


def test_the_numbers_in_bayes_rule_multiply_out():
    latex = visit("bayesian", tab="posterior", points=20).latex[0].value
    worked = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex.split(" = ", 2)[2])
    prior, noise, wrong, rest, right, evidence, result = map(
        float, re.findall(r"\d[\d.]*(?:e-?\d+)?", worked)
    )
    assert wrong + right == 20
    assert prior * noise**wrong * rest**right / evidence == pytest.approx(result, rel=0.02)


def test_burn_in_drops_the_first_samples_of_every_chain():
    assert "average of all 150 " in happened(tab="chains", chains=3, length=200, **{"burn-in": 100})
    assert "run several" in happened(tab="chains", chains=1, length=200)


def test_a_wrong_rule_misplaces_more_belief():
    def misplaced(rule):
        return float(re.search(r"([\d.]+)% of the belief", happened(tab="check", rule=rule))[1])

    assert misplaced("count") < 8 < 20 < misplaced("weigh")


@pytest.mark.parametrize(
    "tab", ["version-space", "posterior", "average", "walk", "chains", "check"]
)
def test_a_picture_is_under_a_megabyte(tab):
    (picture,) = pictures(visit("bayesian", tab=tab))
    assert picture.ByteSize() < 1_000_000

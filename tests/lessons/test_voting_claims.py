import numpy as np
import pytest
from scipy.stats import beta

from ensembles.data import make_dataset
from ensembles.experiments.voting import crowd
from ensembles.experiments.voting.trees import SIZES, TREES, jury, mistake_correlation
from ensembles.experiments.voting.unequal import simulate_vote
from ensembles.figures.voting.crowd import crowd_formula, crowd_outcome
from ensembles.figures.voting.devices import devices_formula, devices_outcome
from ensembles.figures.voting.trees import jury_outcome
from ensembles.figures.voting.voters import voters_formula, voters_outcome
from ensembles.methods.bagging import BaggingClassifier
from ensembles.theory import majority_error

SEEDS = range(4)


def test_simulated_guesses_follow_galtons_table():
    guesses = crowd.guess((400_000,), np.random.default_rng(0))
    assert np.percentile(guesses, range(5, 100, 5)) == pytest.approx(crowd.PERCENTILES, abs=1)
    assert np.median(guesses) == pytest.approx(1207, abs=0.5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowd_cancels_its_own_errors_but_not_a_shared_bias(seed):
    crowds = crowd.crowds(0, seed)
    for verdicts in (crowds.means, crowds.medians):
        fair, biased = crowd.typical_miss(verdicts, 0), crowd.typical_miss(verdicts, 80)
        assert fair[-1] < fair[0] / 5
        assert biased.min() > 70


@pytest.mark.parametrize("seed", SEEDS)
def test_jokers_ruin_the_mean_and_spare_the_median(seed):
    crowds = crowd.crowds(0.05, seed)
    assert crowd.typical_miss(crowds.means, 0)[-1] > 50
    assert crowd.typical_miss(crowds.medians, 0)[-1] < 12
    assert "drag the mean" in crowd_outcome(crowds, 100, 0)


@pytest.mark.parametrize(("size", "bias"), [(10, 0), (100, 0), (100, -60)])
def test_the_crowd_formula_predicts_the_simulated_miss(size, bias):
    crowds = crowd.crowds(0, 1)
    stated = float(crowd_formula(crowds, size, bias).split("= ")[-1].removesuffix(r"\text{ lb}"))
    simulated = crowd.typical_miss(crowds.means, bias)[crowd.SIZES.index(size)]
    assert stated == pytest.approx(simulated, rel=0.12)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_weak_colleagues_outvote_an_expert(seed):
    assert simulate_vote((0.1, 0.4, 0.4), seed) == pytest.approx(0.208, abs=0.005)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["moons", "spirals"])
def test_real_trees_gain_far_less_than_independence_promises(name, seed):
    run, at_25 = jury(make_dataset(name, seed=seed), seed), SIZES.index(25)
    assert run.correlation > 0.25
    assert 20 * run.if_independent[at_25] < run.measured[at_25] < run.error
    assert run.if_correlated[at_25] == pytest.approx(run.measured[at_25], abs=0.025)


@pytest.mark.parametrize("correlation", [0.05, 0.1, 0.5])
def test_correlation_sets_a_floor_which_is_the_share_of_hard_questions(correlation):
    scale = (1 - correlation) / correlation
    floor = beta.sf(0.5, 0.35 * scale, 0.65 * scale)
    errors = [majority_error(n, 0.35, correlation) for n in (25, 101, 10_001)]
    assert errors[0] > errors[1] > errors[2] > floor
    assert errors[2] == pytest.approx(floor, abs=0.001)


@pytest.mark.parametrize("seed", SEEDS)
def test_four_times_the_trees_change_little(seed):
    run = jury(make_dataset("spirals", seed=seed), seed)
    assert run.measured[-1] > 0.8 * run.measured[SIZES.index(25)]


def test_most_trees_wrong_is_the_hard_votes_error():
    data = make_dataset()
    model = BaggingClassifier(n_estimators=TREES, voting="hard", random_state=3).fit(data.X, data.y)
    assert jury(data, 3).measured[-1] == pytest.approx(1 - model.score(data.X_test, data.y_test))


def test_mistake_correlation_is_pearsons_for_equally_good_voters():
    wrong = np.array([[1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 1, 0, 0, 0, 0]])
    assert mistake_correlation(wrong) == pytest.approx(np.corrcoef(wrong)[0, 1])
    assert mistake_correlation(np.zeros((3, 5))) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (devices_outcome(0.2), "helps. A given device fails and is rescued"),
        (devices_outcome(0.2), "0.128; it works and is outvoted by them with chance 0.032"),
        (devices_outcome(0.5), "breaks even"),
        (devices_outcome(0.7), "hurts"),
        (devices_formula(0.2), "= 0.104"),
        (voters_outcome(25, 0.35), "6.04%"),
        (voters_outcome(25, 0.55), "right answers that get outvoted"),
        (voters_outcome(2, 0.3), "a coin decides"),
        (voters_outcome(101, 0.99), "over 99.9%"),
        (voters_outcome(101, 0.01), "under 0.0001%"),
        (voters_outcome(25, 0.35, 0.1), "20.4% of the time: correlation leaves 51% of the gain"),
        (voters_formula(25, 0.35), r"\sum_{k=13}^{25}"),
        (voters_formula(25, 0.35), "= 0.060445"),
        (voters_formula(4, 0.35), r"\tfrac12 \binom{4}{2}"),
    ],
)
def test_sentences_hold_at_each_kind_of_setting(text, expected):
    assert expected in text


@pytest.mark.parametrize("seed", SEEDS)
def test_with_many_classes_the_vote_survives_some_points_where_most_trees_are_wrong(seed):
    data = make_dataset("blobs", classes=10, noise=1, seed=seed)
    model = BaggingClassifier(n_estimators=25, voting="hard", random_state=seed).fit(data.X, data.y)
    error, run = 1 - model.score(data.X_test, data.y_test), jury(data, seed)
    assert error < run.measured[SIZES.index(25)]
    assert f"average tree to {error:.1%}. Most trees are wrong" in jury_outcome(run, 25)


@pytest.mark.parametrize(
    ("jokers", "size", "bias", "expected"),
    [
        (0.2, 100, 20, "drag the mean, while the median only counts them. No crowd cancels the 20"),
        (0.2, 3, 0, "drag the mean"),
        (0.2, 2, 0, "the median of two is their mean"),
        (0, crowd.CARDS, -20, "though the median leaned the other way"),
        (0, 10, 20, "20 lb that all share."),
    ],
)
def test_the_crowds_miss_is_put_down_to_its_real_causes(jokers, size, bias, expected):
    assert expected in crowd_outcome(crowd.crowds(jokers, 0), size, bias)

"""What the lesson on where ensembles fail says, at its own settings, over several seeds."""

from functools import cache

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from ensembles import TreeClassifier
from ensembles.data import make_dataset
from ensembles.experiments.limits import cost, imitation, irrelevant, label_noise, outvoted
from ensembles.experiments.why.teams import votes_on
from ensembles.figures.limits.imitation import imitation_outcome, leaves_needed, reading_outcome
from ensembles.figures.limits.label_noise import label_noise_outcome
from ensembles.figures.limits.outvoted import outvoted_outcome
from ensembles.theory import mixed_majority_error

seeds = pytest.mark.parametrize("seed", range(3))
A_FIFTH = label_noise.SHARES.index(0.2)
INFORMATION, RELIEF = irrelevant.RANKINGS


@cache
def noisy_moons(depth, seed):
    return label_noise.label_noise(make_dataset("moons", noise=0.15, seed=seed), depth, seed)


def crowd(name, depth, seed):
    return outvoted.outvoted(make_dataset(name, noise=0.2, seed=seed), depth, seed)


def hidden(name, seed):
    return irrelevant.irrelevant(make_dataset(name, size=200, noise=0.1, seed=seed), 2, seed)


@seeds
def test_boosting_and_bagging_change_places_as_labels_go_wrong(seed):
    assert "boosting wins" in label_noise_outcome(noisy_moons(4, seed), 0)
    assert "bagging wins" in label_noise_outcome(noisy_moons(4, seed), 0.2)


@seeds
def test_boosting_spends_its_weight_on_wrong_labels_and_learns_them(seed):
    trial = noisy_moons(4, seed).trials[A_FIFTH]
    assert len(trial.data.mislabelled) == 60
    assert trial.weights.sum() == pytest.approx(1)
    assert trial.weight_on_mislabelled > 2 * 0.2
    assert trial.memorised(trial.boosted) > 2 * trial.memorised(trial.bagged)
    counts = np.mean([round.weights for round in trial.bagged.rounds_], axis=0)
    assert counts[list(trial.data.mislabelled)].sum() / counts.sum() == pytest.approx(0.2, abs=0.02)


@seeds
def test_stumps_chase_wrong_labels_too_but_cannot_fence_them_in(seed):
    stumps, deep = noisy_moons(1, seed), noisy_moons(6, seed)
    assert stumps.boosting[:, A_FIFTH].mean() < deep.boosting[:, A_FIFTH].mean() - 0.03
    shallow, fenced = stumps.trials[A_FIFTH], deep.trials[A_FIFTH]
    assert shallow.weight_on_mislabelled > 0.3
    assert shallow.memorised(shallow.boosted) < fenced.memorised(fenced.boosted) / 3


@seeds
def test_weak_trees_outvote_a_good_network_unless_weights_are_earned(seed):
    run, six = crowd("circles", 2, seed), outvoted.TREES.index(6)
    network = run.members[:, 0].mean()
    assert "worse than its best member" in outvoted_outcome(run, 6)
    assert run.equal[:, six].mean() > 3 * network
    assert run.weighted[:, six].mean() == pytest.approx(network, abs=0.005)
    if_independent = [mixed_majority_error(errors[:7]) for errors in run.members]
    assert run.equal[:, six].mean() > 2 * np.mean(if_independent)


@seeds
def test_on_the_checkerboard_deep_trees_help_the_network_and_earned_weights_miss_it(seed):
    run = crowd("checkerboard", 10, seed)
    assert run.equal[:, -1].mean() < run.members[:, 0].mean()
    assert "the network alone has" in outvoted_outcome(run, outvoted.TREES[-1])
    assert run.weighted[:, -1].mean() > run.equal[:, -1].mean()


def test_decoys_hold_the_real_values_in_another_order():
    X = make_dataset(size=200).X
    wide = irrelevant.with_decoys(X, 4, np.random.default_rng(0))
    assert np.array_equal(np.sort(wide, axis=0), np.tile(np.sort(X, axis=0), 3))
    assert np.array_equal(wide[:, :2], X)
    assert np.abs(np.corrcoef(wide.T)[2:] - np.eye(6)[2:]).max() < 0.25


@seeds
def test_decoys_ruin_a_forest_on_xor_and_only_relief_f_rescues_it(seed):
    run, twenty = hidden("xor", seed), irrelevant.COUNTS.index(20)
    errors = {name: table[:, twenty].mean() for name, table in run.errors.items()}
    clean = run.errors[irrelevant.EVERYTHING][:, 0].mean()
    assert clean < 0.1
    assert min(errors[irrelevant.EVERYTHING], errors[INFORMATION]) > 0.35
    assert errors[RELIEF] == pytest.approx(clean)


@seeds
def test_mutual_information_finds_the_circles_though_they_are_uncorrelated_with_the_class(seed):
    data = make_dataset("circles", noise=0.1, seed=seed)
    assert np.abs(np.corrcoef(data.X_test.T, data.y_test)[-1, :2]).max() < 0.1
    assert (hidden("circles", seed).found[INFORMATION][:, -1] == 2).all()


@seeds
def test_relief_f_loses_a_checkerboard_among_fifty_decoys(seed):
    run, fifty = hidden("checkerboard", seed), irrelevant.COUNTS.index(50)
    assert run.errors[RELIEF][:, 0].mean() < 0.3
    assert run.errors[RELIEF][:, fifty].mean() > 0.45


@seeds
def test_the_bill_grows_in_a_straight_line_and_the_benefit_does_not(seed):
    forest, stumps = (cost.cost(make_dataset(seed=seed), name, seed) for name in cost.MODELS)
    at_25 = cost.SIZES.index(25)
    for run in (forest, stumps):
        assert np.corrcoef(cost.SIZES, run.kilobytes.mean(axis=0))[0, 1] > 0.999
        for times in (run.fit_ms, run.predict_ms):  # the least is the least disturbed
            assert np.corrcoef(cost.SIZES, times.min(axis=0))[0, 1] > 0.9
        first, middle, last = run.error.mean(axis=0)[[0, at_25, -1]]
        assert middle - last < (first - middle) / 2
    assert (forest.kilobytes > 3 * stumps.kilobytes)[:, at_25:].all()


def test_work_shorter_than_a_tick_of_the_clock_is_repeated_and_averaged():
    done = []
    assert cost.milliseconds(lambda: done.append(1), lambda: 0.016 * (len(done) // 4)) == 4


@seeds
def test_a_forest_is_better_than_one_of_its_trees_and_thousands_of_rules_long(seed):
    run = imitation.reading(make_dataset(seed=seed), seed)
    assert "The vote of 200 is better" in reading_outcome(run, imitation.TREES)
    assert run.rules[:, 0].max() < 60
    assert run.rules[:, -1].min() > 3000


@seeds
def test_a_few_rules_imitate_the_moons_but_not_the_spirals(seed):
    moons, spirals = (
        imitation.imitation(make_dataset(name, seed=seed), seed) for name in ("moons", "spirals")
    )
    five = imitation.LEAVES.index(5)
    assert moons.unfaithful[:, five].mean() < 0.1 < 0.2 < spirals.unfaithful[:, five].mean()
    assert f"takes {leaves_needed(spirals)} rules" in imitation_outcome(spirals, five + 1)
    for run in (moons, spirals):
        changes = np.diff(run.unfaithful.mean(axis=0))
        assert np.sum(changes < 0) > np.sum(changes > 0)


@seeds
@pytest.mark.parametrize("leaves", [2, 5, 9])
def test_the_top_of_a_tree_is_the_tree_that_scikit_learn_grows_best_first(leaves, seed):
    data = make_dataset("spirals", size=1000, seed=seed)
    learn = TreeClassifier().learner(data.X, data.y, 2, np.random.default_rng(seed))
    top = imitation.best_first(learn(np.ones(1000)), leaves)
    oracle = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(data.X, data.y)
    assert top.n_leaves == leaves
    assert np.array_equal(votes_on([top], data.X)[0], oracle.predict(data.X))

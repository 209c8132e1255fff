"""What the lesson on injecting randomness says, over several seeds."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from ensembles.data import make_dataset
from ensembles.experiments.randomness import dials
from ensembles.experiments.randomness.contest import clearly_lower, contest, margin
from ensembles.experiments.randomness.starts import random_starts
from ensembles.experiments.randomness.surprises import careless_splits, reruns
from ensembles.experiments.randomness.votes import tally
from ensembles.learners.candidates import rank_splits

SEEDS = range(5)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def spirals(seed, size=200):
    return make_dataset("spirals", size=size, seed=seed)


@cache
def top_splits(seed):
    return dials.top_splits(spirals(seed), seed)


@cache
def good_splits(seed):
    return dials.good_splits(spirals(seed), seed)


@cache
def noisy_circles(seed):
    return dials.noisy_inputs(make_dataset("circles", size=100, seed=seed), seed)


@cache
def spiral_contest(learner, seed):
    return contest(spirals(seed, 100), learner, 5, 8, seed)


def test_a_tally_matches_counting_by_hand():
    rng = np.random.default_rng(0)
    said, y = rng.dirichlet(np.ones(3), size=(5, 40)), rng.integers(3, size=40)
    labels, counted = said.argmax(axis=2), tally(said, y)
    pairs = [np.mean(one != other) for one, other in combinations(labels, 2)]
    assert counted.disagreement == pytest.approx(np.mean(pairs))
    assert counted.member == pytest.approx(np.mean([np.mean(row != y) for row in labels]))
    assert counted.vote == np.mean(said.sum(axis=0).argmax(axis=1) != y)


@every_seed
def test_drawing_from_the_top_twenty_makes_worse_trees_and_a_better_vote(seed):
    greedy, drawn = (top_splits(seed)[k].tally for k in (1, 20))
    assert drawn.vote < greedy.member < drawn.member
    assert drawn.vote < dials.bagged_error(spirals(seed), seed)


def test_on_the_spirals_more_chance_keeps_helping():
    votes = [np.mean([top_splits(seed)[k].tally.vote for seed in SEEDS]) for k in (1, 5, 20, 100)]
    assert np.all(np.diff(votes) < 0)


@every_seed
def test_eighty_per_cent_of_the_best_gain_beats_the_greedy_tree(seed):
    greedy, near, loose = (good_splits(seed)[share].tally for share in (1.0, 0.8, 0.05))
    assert near.vote < greedy.member
    assert greedy.disagreement < near.disagreement < loose.disagreement


@every_seed
def test_the_roots_really_come_from_the_draw_that_is_pictured(seed):
    data = spirals(seed)
    root = rank_splits(data.X, data.y, 2)
    near = np.sum(root.gain >= 0.8 * root.gain[0])
    plans = [
        (top_splits, 1, 1),
        (top_splits, 20, 20),
        (good_splits, 1, 1),
        (good_splits, 0.8, near),
    ]
    for run, at, pool in plans:
        ranks = set()
        for round in run(seed)[at].model.rounds_:
            same = np.isclose(root.threshold, round.member.threshold[0])
            ranks.add(np.flatnonzero(same & (root.feature == round.member.feature[0])).item())
        assert max(ranks) < pool <= 2 * len(ranks)


@every_seed
def test_a_little_noise_helps_and_a_lot_washes_the_pattern_away(seed):
    none, little, lot = (noisy_circles(seed)[sigma].tally.vote for sigma in (0, 0.2, 1))
    assert little < none < lot


@every_seed
def test_noise_stops_the_vote_building_islands_round_stray_points(seed):
    data = make_dataset("circles", size=100, label_noise=0.1, seed=seed)
    trials, strays = dials.noisy_inputs(data, seed), list(data.mislabelled)
    plain, noisy = (trials[sigma].model.score(data.X[strays], data.y[strays]) for sigma in (0, 0.3))
    assert noisy < 0.5 < plain


def test_wide_noise_drowns_the_spirals():
    runs = [dials.noisy_inputs(spirals(seed, 100), seed) for seed in SEEDS]
    plain, drowned = (np.array([run[sigma].tally.vote for run in runs]) for sigma in (0, 0.7))
    assert np.all(drowned > plain + 0.1)
    assert drowned.mean() > 2 * plain.mean()


@every_seed
def test_random_starts_end_apart_and_their_vote_beats_their_average(seed):
    whole = random_starts(spirals(seed, 100), 8, seed).tallies[-1]
    assert whole.disagreement > 0.05
    assert whole.vote < whole.member - 0.02


def test_the_pictured_start_is_where_training_began():
    data = spirals(0, 100)
    run = random_starts(data, 8, 0)
    for member, start in zip(run.model.estimators_[:3], run.untrained, strict=False):
        barely = member.set_params(max_iter=1, learning_rate=1e-9).fit(data.X, data.y)
        for ours, theirs in zip(start.weights, barely.network_.weights, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-6)


@every_seed
def test_most_networks_of_one_unit_agree_and_gain_nothing(seed):
    data = make_dataset("moons", size=100, seed=seed)
    run = random_starts(data, 1, seed)
    vote, whole = run.model.predict(data.X_test), run.tallies[-1]
    strays = [np.mean(member.predict(data.X_test) != vote) for member in run.model.estimators_]
    assert np.median(strays) < 0.02
    assert whole.vote == pytest.approx(whole.member, abs=0.01)


@every_seed
def test_a_convex_learner_always_ends_in_the_same_place(seed):
    logistic, network = reruns(make_dataset("moons", size=200, seed=seed), seed).values()
    assert logistic.mean() < network.mean() / 5


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_careless_splits_win_until_most_inputs_are_junk(seed):
    greedy, careless = careless_splits(spirals(seed), 0, seed)
    assert clearly_lower(careless, greedy)
    greedy, careless = careless_splits(spirals(seed), 10, seed)
    assert clearly_lower(greedy, careless)


@every_seed
def test_the_less_data_networks_share_the_more_they_differ_and_the_worse_each_is(seed):
    run = spiral_contest("network", seed)
    starts, bagging, committee = run.disagreement.mean(axis=1)
    assert starts < committee < bagging
    assert run.names[run.member.mean(axis=1).argmax()] == "Bagging"


def test_committees_of_networks_beat_bagging_on_the_whole_but_not_on_every_set():
    runs = [spiral_contest("network", seed) for seed in SEEDS]
    votes, alone = np.hstack([run.vote for run in runs]), np.hstack([run.alone for run in runs])
    starts, bagging, committee = votes
    assert clearly_lower(starts, alone)
    assert clearly_lower(committee, alone)
    assert clearly_lower(committee, bagging)
    assert all(len(set(run.vote.argmin(axis=0))) > 1 for run in runs)


@every_seed
def test_random_splits_beat_bagging_on_true_labels_and_lose_on_wrong_ones(seed):
    splits, bagging, _ = spiral_contest("tree", seed).vote
    assert splits.mean() < bagging.mean()
    spoiled = make_dataset("moons", size=100, label_noise=0.2, seed=seed)
    run = contest(spoiled, "tree", 25, 24, seed)
    assert run.names[run.vote.mean(axis=1).argmin()] == "Bagging"


@pytest.mark.parametrize("n", [2, 8, 24])
def test_the_interval_is_that_of_the_paired_t_test(n):
    ours, theirs = np.random.default_rng(n).random((2, n))
    low, high = stats.ttest_rel(ours, theirs).confidence_interval(0.95)
    assert margin(ours - theirs) == pytest.approx((high - low) / 2)

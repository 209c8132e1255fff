"""What the lesson on gradient boosting says, over several seeds."""

import json
from itertools import product

import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.metrics import log_loss

from ensembles.data import make_dataset
from ensembles.experiments.gradient import contests
from ensembles.experiments.gradient.newton import (
    TEN_RESIDUALS,
    NewtonPlan,
    newton,
    ten_point_gains,
    ten_point_tree,
)
from ensembles.experiments.gradient.outlier import at_each_lift
from ensembles.experiments.gradient.rates import at_each_rate
from ensembles.experiments.gradient.run import TEN_POINTS, Plan, boost, log_losses
from ensembles.experiments.gradient.stopping import early_stop, watch
from ensembles.figures.gradient import outcomes
from ensembles.figures.gradient.outlier import followed
from ensembles.figures.gradient.penalties import SLIDERS, penalties_outcome
from ensembles.figures.gradient.split_words import verdict

SEEDS = range(5)
every_seed = pytest.mark.parametrize("seed", SEEDS)
NOWHERE = np.zeros((0, 1))


def wave(size, noise, seed):
    return make_dataset("wave", size=size, noise=noise, seed=seed)


@every_seed
def test_the_worked_point_follows_the_model(seed):
    data = wave(60, 0.2, seed)
    run = boost(data, Plan(20, 0.5, seed=seed))
    sums = [np.full(60, data.y.mean()), *run.model.staged_predict(data.X)]
    for update, before, after in zip(run.updates, sums, sums[1:], strict=False):
        i = np.abs(data.y - before).argmax()
        assert update.point == i
        assert_allclose([update.before, update.after], [before[i], after[i]])
        assert update.residual == pytest.approx(data.y[i] - before[i])
        assert update.leaf_value == pytest.approx(update.leaf_residuals / update.leaf_size)


@every_seed
@pytest.mark.parametrize("classes", [2, 4])
def test_a_leaf_for_classes_is_one_newton_step(classes, seed):
    data = make_dataset("blobs", classes=classes, size=200, noise=0.6, seed=seed)
    run, damping = boost(data, Plan(15, 0.3, seed=seed)), 1 if classes == 2 else 3 / 4
    for update, p in zip(run.updates, run.model.staged_predict_proba(data.X), strict=True):
        step = damping * update.leaf_residuals / update.leaf_curvature
        assert update.leaf_value == pytest.approx(step)
        if classes == 2:
            assert expit(update.after) == pytest.approx(p[update.point, 1])
    expected = log_loss(data.y_test, run.model.predict_proba(data.X_test))
    assert log_losses(run).test[-1] == pytest.approx(expected)


@every_seed
def test_training_error_always_falls_and_test_error_turns_back_up(seed):
    runs = at_each_rate(wave(80, 0.5, seed), Plan(200, seed=seed), NOWHERE)
    for rate, (descent, _) in runs.items():
        assert (np.diff(descent.train) <= 1e-12).all()
        if rate >= 0.1:
            assert descent.test[-1] > 1.05 * descent.test.min()


def test_small_steps_take_longer_to_walk_the_same_distance_and_usually_end_lower():
    wins, ratios = 0, []
    for seed in range(10):
        runs = at_each_rate(wave(80, 0.5, seed), Plan(300, seed=seed), NOWHERE)
        slow, middling, full = (runs[rate][0] for rate in (0.03, 0.1, 1.0))
        assert slow.best > middling.best > full.best
        ratios.append((0.03 * slow.best) / (0.1 * middling.best))
        wins += middling.test.min() < full.test.min()
    assert np.median(ratios) == pytest.approx(1, abs=0.15)
    assert wins >= 8


@pytest.mark.parametrize(
    ("patience", "expected"), [(1, (2, 3)), (2, (2, 4)), (3, (5, 7)), (9, (5, 7))]
)
def test_early_stopping_by_hand(patience, expected):
    assert early_stop(np.array([5, 3, 3, 4, 2, 2.5, 6]), patience) == expected


@every_seed
def test_early_stopping_beats_running_on_and_is_near_the_best(seed):
    run, _ = watch(wave(150, 0.5, seed), Plan(300, depth=3, seed=seed), NOWHERE)
    kept, halted = early_stop(run.validation, 10)
    assert halted < 150
    assert run.test[kept - 1] < min(0.9 * run.test[-1], 1.15 * run.test.min())


def test_validation_points_never_reach_the_trees():
    data, plan = wave(150, 0.5, 0), Plan(20)
    run, sums = watch(data, plan, data.X_test)
    assert run.held_back.sum() == 50
    data.y[run.held_back] += 100
    again, same_sums = watch(data, plan, data.X_test)
    assert_array_equal(same_sums, sums)
    assert again.validation.min() > 1000


@every_seed
def test_squared_loss_chases_an_outlier_and_the_others_resist(seed):
    runs = at_each_lift(wave(60, 0.2, seed), Plan(30, 0.2, seed=seed), NOWHERE)
    share = {loss: rise / runs[6].by for loss, rise in followed(runs, 6).items()}
    assert share["squared"] > 0.75
    assert share["huber"] < 0.5
    assert share["absolute"] < 0.2
    fits = runs[6].fits
    # By how much depends on the gap to the point's neighbours, which is the width of the spike.
    assert fits["squared"].test_error > max(fits[k].test_error for k in ("huber", "absolute"))
    assert fits["squared"].first_pull == pytest.approx(fits["squared"].first_error)
    assert fits["huber"].first_pull == pytest.approx(runs[6].delta)
    assert fits["absolute"].first_pull == 1


@every_seed
def test_huber_gives_in_after_enough_rounds(seed):
    runs = at_each_lift(wave(60, 0.2, seed), Plan(300, 0.2, 3, seed=seed), NOWHERE)
    assert followed(runs, 6)["huber"] > 0.9 * runs[6].by


@every_seed
def test_full_steps_with_deep_trees_learn_the_noise(seed):
    curves = boost(wave(60, 0.6, seed), Plan(50, 1.0, 4, seed=seed)).curves
    assert curves.train[-1] < 1e-4
    assert curves.test[-1] > 1.1 * curves.test[:3].min()


def test_the_ten_point_split_has_the_hand_calculated_numbers():
    split = ten_point_tree(1, 0, 1).top
    assert_allclose([split.left.value, split.right.value], [-0.91743, 1.28440], atol=1e-5)
    assert split.gain == pytest.approx(14.14014, abs=1e-5)
    assert max(ten_point_gains(1).items(), key=lambda item: item[1]) == (6.5, split.gain)
    assert [ten_point_tree(1, gamma, 1).kept.n_leaves for gamma in (14, 14.2)] == [2, 1]


def test_lambda_acts_like_extra_points_of_residual_zero():
    padded = np.append(TEN_RESIDUALS[6:], np.zeros(3))
    assert ten_point_tree(3, 0, 1).top.right.value == pytest.approx(padded.mean())


@pytest.mark.parametrize("depth", [1, 2])
def test_every_position_of_the_two_sliders_gives_xgboosts_own_tree(depth):
    for reg_lambda, gamma in product(*(slider.values for slider in SLIDERS)):
        settings = {"lambda": reg_lambda, "gamma": gamma, "max_depth": depth, "eta": 1}
        settings |= {"tree_method": "exact", "nthread": 1, "base_score": TEN_POINTS.y.mean()}
        table = xgboost.DMatrix(TEN_POINTS.X, TEN_POINTS.y, nthread=1)
        oracle, tree = xgboost.train(settings, table, 1), ten_point_tree(reg_lambda, gamma, depth)
        ours = TEN_POINTS.y.mean() + tree.kept.opinion(TEN_POINTS.X)[:, 0]
        assert_allclose(ours, oracle.predict(table), atol=1e-5)
        top = json.loads(oracle.get_dump(with_stats=True, dump_format="json")[0])
        assert ("gain" in top) == verdict(tree).endswith("kept")
        if "gain" in top:
            assert tree.top.gain == pytest.approx(top["gain"], rel=1e-4)
        if "less evidence" in penalties_outcome(tree):
            assert np.ptp(tree.kept.weight[tree.kept.is_leaf]) > 0


@every_seed
@pytest.mark.parametrize("name", ["wave", "moons"])
def test_the_worked_trees_are_the_models_own(name, seed):
    run = newton(make_dataset(name, size=100, noise=0.5, seed=seed), NewtonPlan(1, 0.5, rounds=15))
    for shown, round in zip(run.prunings, run.model.rounds_, strict=True):
        (tree,) = round.member.trees
        assert_array_equal(shown.kept.threshold, tree.threshold)
        assert_allclose(shown.kept.value, tree.value)
        assert shown.top.gain == pytest.approx(shown.grown.gain[0])
        assert_allclose([shown.top.left.value, shown.top.right.value], shown.grown.value[1:3, 0])


@every_seed
def test_penalties_prune_more_as_residuals_turn_to_noise_and_too_much_underfits(seed):
    data = wave(100, 0.5, seed)
    run, costly = newton(data, NewtonPlan(1, 0.5)), newton(data, NewtonPlan(1, 10))
    splits = [tree.kept.n_leaves - 1 for tree in run.prunings]
    assert min(splits[:3]) > max(splits[-10:])
    assert run.curves.test[-1] < 0.95 * run.unpenalised.test[-1]
    assert costly.curves.test[-1] > 1.2 * run.curves.test[-1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("experiment", "answer"),
    [(outcomes.more_trees, "boosting"), (outcomes.saddle, "nothing"), (outcomes.overshoot, "same")],
)
def test_the_predictions_have_one_answer(experiment, answer, seed):
    assert experiment(seed)[0] == answer


@every_seed
def test_a_round_gains_nu_times_two_minus_nu_of_a_full_step(seed):
    errors = contests.overshoot(seed)
    for rate, curve in errors.items():
        full_step = errors[1][0] - errors[1][1]
        assert curve[0] - curve[1] == pytest.approx(rate * (2 - rate) * full_step, abs=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_depth_two_learns_the_saddle(seed):
    errors, guessing = contests.saddle(seed)
    assert errors[2][-1] < 0.25 * guessing

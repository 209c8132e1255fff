"""The measures of diversity against SciPy, scikit-learn and a table worked by hand."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import hamming, yule
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from ensembles.theory import diversity


def noisy_votes(seed, classes):
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=200)
    guesses = rng.random((5, 200)) < rng.random(200)  # some examples are hard for everyone
    return np.where(guesses, rng.integers(classes, size=(5, 200)), y), y


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 2), (2, 3), (3, 6)])
def test_every_pair_agrees_with_the_libraries(seed, classes):
    votes, y = noisy_votes(seed, classes)
    wrong, counts = votes != y, diversity.pair_counts(votes, y)
    assert diversity.error_correlation(votes, y) == pytest.approx(np.corrcoef(wrong))
    for i, j in combinations(range(5), 2):
        table = confusion_matrix(wrong[i], wrong[j])
        assert [count[i, j] for count in counts] == table.ravel().tolist()
        assert diversity.q_statistic(votes, y)[i, j] == pytest.approx(1 - yule(wrong[i], wrong[j]))
        assert diversity.disagreement(votes, y)[i, j] == pytest.approx(hamming(wrong[i], wrong[j]))
        assert diversity.kappa(votes)[i, j] == pytest.approx(cohen_kappa_score(votes[i], votes[j]))


def test_a_table_worked_by_hand():
    votes, y = [list("yyyyyyynnn"), list("yyyyyynynn")], list("y" * 10)  # a, b, c, d = 6, 1, 1, 2
    assert diversity.disagreement(votes, y)[0, 1] == pytest.approx(2 / 10)
    assert diversity.q_statistic(votes, y)[0, 1] == pytest.approx(11 / 13)
    assert diversity.error_correlation(votes, y)[0, 1] == pytest.approx(11 / 21)
    assert diversity.kappa(votes)[0, 1] == pytest.approx((0.8 - 0.58) / (1 - 0.58))


def test_q_is_one_for_nested_mistakes_and_minus_one_for_separate_ones():
    q = diversity.q_statistic([[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0]], [0, 0, 0, 0])
    assert (q[0, 1], q[0, 2]) == (1, -1)


def test_members_that_never_err_or_never_vary_have_no_measure():
    votes, y = [[0, 0, 0], [0, 0, 0], [0, 1, 0]], [0, 0, 0]
    assert np.isnan(diversity.error_correlation(votes, y)[0, 2])
    assert np.isnan(diversity.q_statistic(votes, y)[0, 2])
    assert np.isnan(diversity.kappa(votes)[0, 1])


def test_the_pairs_among_the_first_members_come_first():
    sums = np.add.outer([1, 2, 4, 8], [1, 2, 4, 8])
    assert diversity.each_pair(sums).tolist() == [3, 5, 6, 9, 10, 12]


@pytest.mark.parametrize(("votes", "y"), [([0, 1], [0, 1]), ([[]], []), ([[0, 1]], [0, 1, 1])])
def test_tables_of_the_wrong_shape_are_refused(votes, y):
    with pytest.raises(ValueError, match="example"):
        diversity.pair_counts(votes, y)

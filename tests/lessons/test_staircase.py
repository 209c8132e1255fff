"""The least error of a tree on a diagonal, against a search of every tree on a grid."""

from functools import cache

import pytest

from ensembles.theory.staircase import staircase_error

SIDE = 12  # which 1, 2, 3, 4 and 6 divide, so that their best cuts lie on the grid


@cache
def least_wrong_area(left, right, bottom, top, leaves):
    if leaves == 1:
        cells = [(x, y) for x in range(left, right) for y in range(bottom, top)]
        above = sum(1 if y > x else 0.5 if y == x else 0 for x, y in cells)
        return min(above, len(cells) - above)
    halves = [((left, x, bottom, top), (x, right, bottom, top)) for x in range(left + 1, right)]
    halves += [((left, right, bottom, y), (left, right, y, top)) for y in range(bottom + 1, top)]
    splits = [
        least_wrong_area(*one, k) + least_wrong_area(*other, leaves - k)
        for one, other in halves
        for k in range(1, leaves)
    ]
    return min([least_wrong_area(left, right, bottom, top, 1), *splits])


@pytest.mark.parametrize("leaves", [1, 2, 3, 4, 6])
def test_the_best_of_all_trees_has_exactly_that_error(leaves):
    best = least_wrong_area(0, SIDE, 0, SIDE, leaves) / SIDE**2
    assert staircase_error(leaves) == pytest.approx(best)


def test_a_tree_without_leaves_is_refused():
    with pytest.raises(ValueError, match="at least one leaf"):
        staircase_error(0)

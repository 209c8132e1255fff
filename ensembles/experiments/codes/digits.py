"""Output codes on handwritten digits: ten classes, and 64 inputs that trees can differ over."""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.codes.words import Code
from ensembles.learners.tree import TreeClassifier
from ensembles.methods.adaboost import AdaBoostClassifier
from ensembles.methods.bagging import BaggingClassifier
from ensembles.theory import codes

CREDIT = "Digits: Alpaydin and Kaynak, UCI Machine Learning Repository, through scikit-learn."
CLASSES = 10
FEWEST_BITS = codes.fewest_bits(CLASSES)
LONGEST = 63
TEST_DIGITS = 800
SPLITS = 3
NEIGHBOUR_BITS = 31


@cache
def _all_digits() -> tuple[Array, Array]:
    X, y = load_digits(return_X_y=True)
    return X, y


def digits(size: int, seed: int) -> Dataset:
    """`size` digits for training and others for testing, with every class in both."""
    X, y = _all_digits()
    X, X_test, y, y_test = train_test_split(
        X, y, train_size=size, test_size=TEST_DIGITS, stratify=y, random_state=seed
    )
    pixels = tuple(f"pixel {i}" for i in range(X.shape[1]))
    return Dataset("Digits", X, y, X_test, y_test, pixels, tuple("0123456789"), "digit", CREDIT)


@dataclass(frozen=True, eq=False)
class Spelling:
    """What the members of one code say about the test digits."""

    book: Array
    said: Array  # (digits, bits)
    truth: Array

    @property
    def wrong(self) -> Array:
        return np.asarray(self.said != self.book[self.truth])

    def answers(self, n_bits: int | None = None) -> Array:
        return codes.decode(self.said[:, :n_bits], self.book[:, :n_bits])

    def error(self, n_bits: int | None = None) -> float:
        return float(np.mean(self.answers(n_bits) != self.truth))

    def errors(self) -> Array:
        """At every length from FEWEST_BITS up."""
        return np.array([self.error(n) for n in range(FEWEST_BITS, self.book.shape[1] + 1)])


def spell(data: Dataset, code: Code, member: Any) -> Spelling:
    model = code.classifier(member).fit(data.X, data.y)
    return Spelling(model.code_book_, model.predict_bits(data.X_test), data.y_test)


def _error(data: Dataset, model: Any) -> float:
    return float(1 - clone(model).fit(data.X, data.y).score(data.X_test, data.y_test))


@dataclass(frozen=True, eq=False)
class Lengths:
    """Test errors, with a row for each split. The other fields are those of the first split."""

    random: Array  # (splits, lengths)
    alone: Array
    one_vs_rest: Array
    shortest: Array
    data: Dataset
    spelling: Spelling
    misread: Array  # the test rows that the tree alone gets wrong


def lengths(size: int, depth: int, seed: int) -> Lengths:
    tree = TreeClassifier(max_depth=depth, random_state=seed)
    seeds = range(SPLITS * seed, SPLITS * (seed + 1))
    splits = [digits(size, split) for split in seeds]
    spellings = [
        spell(splits[i], Code("random", LONGEST, seeds[i]), tree) for i in track(range(SPLITS))
    ]
    misses = [tree.fit(data.X, data.y).predict(data.X_test) != data.y_test for data in splits]
    one_vs_rest, shortest = (
        np.array([spell(data, Code(kind), tree).error() for data in splits])
        for kind in ("one-vs-rest", "shortest")
    )
    return Lengths(
        random=np.array([spelling.errors() for spelling in spellings]),
        alone=np.mean(misses, axis=1),
        one_vs_rest=one_vs_rest,
        shortest=shortest,
        data=splits[0],
        spelling=spellings[0],
        misread=np.flatnonzero(misses[0]),
    )


@dataclass(frozen=True, eq=False)
class Boosted:
    spellings: list[Spelling]  # after each round
    uncoded: Array  # the test error of AdaBoost on all ten classes, with as many trees in all


def _stages(model: AdaBoostClassifier, X: Array, every: int, count: int) -> list[Array]:
    """Predictions after every so many rounds. Boosting that ended early keeps its last word."""
    stages = list(islice(model.staged_predict(X), every - 1, None, every))
    return stages if len(stages) == count else stages + [model.predict(X)] * (count - len(stages))


def boost_bits(size: int, depth: int, n_bits: int, rounds: int, seed: int) -> Boosted:
    data, tree = digits(size, seed), TreeClassifier(max_depth=depth)
    coded = Code("random", n_bits, seed).classifier(AdaBoostClassifier(tree, n_estimators=rounds))
    uncoded = AdaBoostClassifier(tree, n_estimators=n_bits * rounds, random_state=seed)
    for model in track([coded, uncoded]):
        model.fit(data.X, data.y)
    said = np.array([_stages(bit, data.X_test, 1, rounds) for bit in track(coded.estimators_)])
    return Boosted(
        [Spelling(coded.code_book_, said[:, r].T, data.y_test) for r in range(rounds)],
        np.mean(np.array(_stages(uncoded, data.X_test, n_bits, rounds)) != data.y_test, axis=1),
    )


@dataclass(frozen=True, eq=False)
class Learner:
    name: str
    spelling: Spelling
    alone: float  # its test error with no code

    def shared_mistakes(self, n_bits: int) -> float | None:
        """Given that one bit is wrong about a digit, the chance that another is too."""
        counts = self.spelling.wrong[:, :n_bits].sum(axis=1)
        return float(counts @ (counts - 1) / counts.sum() / (n_bits - 1)) if counts.any() else None


def trees_and_neighbours(size: int, neighbours: int, seed: int) -> tuple[Learner, ...]:
    """The same code, learned by trees and by nearest neighbours."""
    data, code = digits(size, seed), Code("random", NEIGHBOUR_BITS, seed)
    members = [
        ("Trees", TreeClassifier(random_state=seed)),
        ("Neighbours", KNeighborsClassifier(neighbours)),
    ]
    return tuple(Learner(name, spell(data, code, m), _error(data, m)) for name, m in track(members))


def code_against_bagging(size: int, seed: int) -> tuple[float, float]:
    """Mean test errors of LONGEST deep trees: as the bits of a code, and bagged."""
    errors = []
    for split in track(range(SPLITS * seed, SPLITS * (seed + 1))):
        data, code = digits(size, split), Code("random", LONGEST, split)
        bag = BaggingClassifier(n_estimators=LONGEST, random_state=split)
        errors.append([_error(data, code.classifier()), _error(data, bag)])
    coded, bagged = np.mean(errors, axis=0)
    return coded, bagged

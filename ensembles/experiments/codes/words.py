"""A code fitted to points on the plane, and the word that its members spell for one of them."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ensembles.catalog.base_learners import BASE_LEARNERS
from ensembles.core.arrays import Array
from ensembles.data import Dataset
from ensembles.learners.members import fresh_copy
from ensembles.methods.output_codes import OutputCodeClassifier
from ensembles.theory import codes

TEST_POINTS = 60  # few enough to pick one out with a finger


@dataclass(frozen=True)
class Code:
    kind: str
    length: int | None = None  # of a random code
    seed: int = 0

    def classifier(self, member: Any = None) -> OutputCodeClassifier:
        return OutputCodeClassifier(
            member, code=self.kind, n_bits=self.length, random_state=self.seed
        )

    def book(self, n_classes: int) -> Array:
        return self.classifier().code_for(n_classes)

    def obstacle(self, n_classes: int, most_bits: int) -> str | None:
        """Why there is no such code, or no room to show it."""
        try:
            n_bits = self.book(n_classes).shape[1]
        except ValueError as refusal:
            return str(refusal)
        if n_bits <= most_bits:
            return None
        return (
            f"For {n_classes} classes this code needs {n_bits:,} bits, and this picture has room "
            f"for {most_bits}. Use a random code, or fewer classes."
        )


@dataclass(frozen=True, eq=False)
class Coded:
    data: Dataset
    model: OutputCodeClassifier
    test_bits: Array  # (test points, bits): what the members say
    alone: float  # the test error of the same learner, given all the classes at once

    @property
    def names(self) -> list[str]:
        """One for each code word. A class with no training point has none."""
        return [self.data.classes[k] for k in self.model.classes_]

    @property
    def pickable(self) -> Array:
        """The test rows on offer for decoding, spread through the test set."""
        known = np.flatnonzero(np.isin(self.data.y_test, self.model.classes_))
        return np.random.default_rng(0).permutation(known)[:TEST_POINTS]


def fit_code(data: Dataset, code: Code, learner: str) -> Coded:
    member = BASE_LEARNERS[learner].build("classification", {"neighbours": 1})
    model = code.classifier(member).fit(data.X, data.y)
    single = fresh_copy(member, len(data.y), np.random.default_rng(code.seed))
    alone = 1 - single.fit(data.X, data.y).score(data.X_test, data.y_test)
    return Coded(data, model, model.predict_bits(data.X_test), alone)


@dataclass(frozen=True, eq=False)
class Decoding:
    """Classes are given as rows of the code book."""

    book: Array
    truth: int
    said: Array  # by the members
    word: Array  # after the flips

    @property
    def distances(self) -> Array:
        return np.asarray(codes.hamming(self.word[None], self.book)[0])

    @property
    def answer(self) -> int:
        return int(codes.decode(self.word[None], self.book)[0])


def decode_point(run: Coded, point: int, flips: tuple[int, ...]) -> Decoding:
    """`point` indexes the pickable test points, and `flips` the bits."""
    row = run.pickable[point]
    said = run.test_bits[row]
    truth = int(np.searchsorted(run.model.classes_, run.data.y_test[row]))
    return Decoding(run.model.code_book_, truth, said, said ^ np.isin(range(len(said)), flips))


def survival(book: Array, n_flips: int) -> float:
    """Of all ways to flip this many bits of any code word, the share that still decodes right."""
    bits = range(book.shape[1])
    masks = np.array([np.isin(bits, chosen) for chosen in combinations(bits, n_flips)])
    return float(np.mean([codes.decode(word ^ masks, book) == k for k, word in enumerate(book)]))

"""Code books: a row of bits, the code word, for each of K classes."""

import math

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array

MOST_EXHAUSTIVE_CLASSES = 12


def fewest_bits(n_classes: int) -> int:
    """⌈log₂ K⌉: with fewer, two classes would share a word."""
    return (n_classes - 1).bit_length()


def exhaustive_bits(n_classes: int) -> int:
    """The number of ways to split K classes into two groups."""
    return (1 << (n_classes - 1)) - 1


def _binary(numbers: Array, width: int) -> Array:
    return ((numbers[:, None] >> np.arange(width)[::-1]) & 1).astype(np.uint8)


def one_vs_rest_code(n_classes: int) -> Array:
    """Bit i asks: is it class i?"""
    return np.eye(n_classes, dtype=np.uint8)


def shortest_code(n_classes: int) -> Array:
    """Each class's number, in binary."""
    return _binary(np.arange(n_classes), fewest_bits(n_classes))


def exhaustive_code(n_classes: int) -> Array:
    """A bit for every way to split the classes in two. All words are 2^(K-2) bits apart."""
    n_bits = exhaustive_bits(n_classes)
    if n_classes > MOST_EXHAUSTIVE_CLASSES:
        raise ValueError(
            f"An exhaustive code for {n_classes} classes would need {n_bits:,} bits, each a model"
            f" to fit. With more than {MOST_EXHAUSTIVE_CLASSES} classes, use a random code."
        )
    return 1 - _binary(np.arange(1, n_bits + 1)[::-1], n_classes).T


def usual_bits(n_classes: int) -> int:
    """10 log₂ K, as Allwein, Schapire and Singer (2000) chose, if there are that many splits."""
    return min(math.ceil(10 * math.log2(n_classes)), exhaustive_bits(n_classes))


def random_code(n_classes: int, n_bits: int, rng: Generator) -> Array:
    """Random splits of the classes, none used again until all have been.

    It opens with the shortest code, dealt at random, so that the words differ at any length.
    """
    needed = fewest_bits(n_classes)
    if n_bits < needed:
        raise ValueError(
            f"{n_classes} classes need at least {needed} bits for each to have its own code word,"
            f" and this code has {n_bits}."
        )
    columns = list(rng.permutation(shortest_code(n_classes)).T)
    used = {_split(column) for column in columns}
    while len(columns) < n_bits:
        if len(used) == exhaustive_bits(n_classes):
            used.clear()
        column = rng.integers(2, size=n_classes, dtype=np.uint8)
        if np.ptp(column) and _split(column) not in used:
            columns.append(column)
            used.add(_split(column))
    return np.column_stack(columns)


def _split(column: Array) -> bytes:
    """The same for a column and its complement, which pose the same problem."""
    return bytes(column ^ column[0])


def hamming(words: Array, code_book: Array) -> Array:
    """(n, K): in how many bits each of n words differs from each code word."""
    ours, theirs = words.astype(np.float64), code_book.T.astype(np.float64)
    return np.asarray(ours @ (1 - theirs) + (1 - ours) @ theirs).astype(np.intp)


def minimum_distance(code_book: Array) -> int:
    """How far apart the closest two code words are."""
    return int(hamming(code_book, code_book)[np.triu_indices(len(code_book), 1)].min())


def correctable(distance: int) -> int:
    """How many wrong bits a code of this minimum distance is sure to survive."""
    return max(distance - 1, 0) // 2


def decode(words: Array, code_book: Array) -> Array:
    """For each of n words, the class whose code word is nearest. A tie goes to the first."""
    return np.asarray(hamming(words, code_book).argmin(axis=1))


def flips_to_overturn(word: Array, code_book: Array) -> tuple[int, int]:
    """The fewest flips that change what a word decodes to, and the rival to aim them at."""
    (distances,) = hamming(word[None], code_book)
    nearest, classes = distances.argmin(), np.arange(len(code_book))
    # A well-aimed flip closes the gap by two. A class listed later must do better than tie.
    needed = (distances - distances[nearest] + 1 + (classes > nearest)) // 2
    rival = min(classes[classes != nearest], key=lambda k: (needed[k], distances[k]))
    return int(needed[rival]), int(rival)

"""Softmax gates, and the weighted softmax regression that trains them.

X is (n, d + 1): standardised inputs, then a column of ones for the intercept.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ensembles.core.arrays import Array

_DAMPING = 0.1  # keeps a step finite where the examples are already split perfectly
_HALVINGS = 12


@dataclass(frozen=True, eq=False)
class Softmax:
    """P(k | x) ∝ exp(v[k] · x)."""

    v: Array  # (outcomes, inputs)

    def log_shares(self, X: Array) -> Array:
        """(outcomes, n)."""
        scores = self.v @ X.T
        scores -= scores.max(axis=0)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=0)))

    def refit(self, X: Array, counts: Array) -> "Softmax":
        """One Newton step up Σ counts · log P, halved until it does not go down."""
        log_p = self.log_shares(X)
        p, total = np.exp(log_p), counts.sum(axis=0)
        gradient = (counts - total * p) @ X
        damping = _DAMPING * np.eye(X.shape[1])
        curvature = np.array([(X.T * w) @ X + damping for w in total * p * (1 - p)])
        # Every outcome moves as if the others stood still, which overshoots by K / (K − 1).
        step = np.linalg.solve(curvature, gradient[:, :, None])[:, :, 0] * (1 - 1 / len(p))
        for halvings in range(_HALVINGS):
            tried = Softmax(self.v + step / 2**halvings)
            if (counts * (tried.log_shares(X) - log_p)).sum() >= 0:
                return tried
        return self


@dataclass(frozen=True, eq=False)
class Gate:
    """Who is trusted where. The top picks a group of experts, and that group's own gate picks one.

    With one level there is a single group.
    """

    groups: tuple[Array, ...]  # consecutive expert numbers
    top: Softmax
    inner: tuple[Softmax, ...]

    @classmethod
    def flat(cls, n_experts: int, levels: int, n_inputs: int) -> Self:
        """A gate that does not yet read its inputs."""
        n_groups = 1 if levels == 1 else min(max(math.isqrt(n_experts), 2), n_experts)
        groups = tuple(np.array_split(np.arange(n_experts), n_groups))
        inner = tuple(Softmax(np.zeros((len(group), n_inputs))) for group in groups)
        return cls(groups, Softmax(np.zeros((n_groups, n_inputs))), inner)

    def log_trust(self, X: Array) -> Array:
        """(L, n): log g, where g is P(group | x) × P(expert | group, x)."""
        paths = zip(self.top.log_shares(X), self.inner, strict=True)
        return np.vstack([group + gate.log_shares(X) for group, gate in paths])

    def refit(self, X: Array, h: Array) -> Self:
        """Learn to hand each example to the experts responsible for it; h is (L, n)."""
        within = [h[group] for group in self.groups]
        top = self.top.refit(X, np.array([part.sum(axis=0) for part in within]))
        inner = tuple(gate.refit(X, part) for gate, part in zip(self.inner, within, strict=True))
        return replace(self, top=top, inner=inner)

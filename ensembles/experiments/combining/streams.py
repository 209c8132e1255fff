"""Streams of examples for weighted majority and Winnow, with the bounds that hold on them."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import winner
from ensembles.experiments.combining.team import Trained
from ensembles.methods.combining.online import OnlineRun, weighted_majority, winnow
from ensembles.methods.combining.weights import votes_of
from ensembles.theory.mistake_bounds import (
    longest_disjunction,
    weighted_majority_bound,
    winnow_bound,
)

LENGTH = 300
RELEVANT = 3
_YES_RATE = 1 - 0.5 ** (1 / RELEVANT)  # of one member, so that half of the labels are yes


@dataclass(frozen=True, eq=False)
class Stream:
    names: list[str]
    votes: Array  # (members, examples)
    labels: Array
    n_classes: int
    turncoat: int | None = None  # the member that goes bad halfway
    secret: tuple[int, ...] = ()  # the members whose OR makes the labels

    def mistakes(self, guesses: Array) -> Array:
        """The running count along the last axis, from 0 before the first example."""
        counts = np.cumsum(guesses != self.labels, axis=-1)
        return np.asarray(np.insert(counts, 0, 0, axis=-1))


@dataclass(frozen=True, eq=False)
class Majority:
    stream: Stream
    beta: float
    run: OnlineRun
    mistakes: Array
    member_mistakes: Array
    bound: Array


@dataclass(frozen=True, eq=False)
class Winnowed:
    stream: Stream
    alpha: float
    run: OnlineRun
    mistakes: Array
    majority_mistakes: Array
    holds_for: int  # the label is an OR of the `relevant` members for this many examples
    relevant: list[int]
    bound: float


def honest(team: Trained) -> Stream:
    """The test points, in a random order."""
    order = np.random.default_rng(team.seed).permutation(len(team.data.y_test))[:LENGTH]
    votes = votes_of(team.on_test)[:, order]
    return Stream(team.names, votes, team.data.y_test[order], team.data.n_classes)


def betrayed(team: Trained) -> Stream:
    """From halfway on, the member that has done best so far votes for another class."""
    stream = honest(team)
    votes, half = stream.votes.copy(), len(stream.labels) // 2
    leader = int(stream.mistakes(votes)[:, half].argmin())
    votes[leader, half:] = (votes[leader, half:] + 1) % stream.n_classes
    return replace(stream, votes=votes, turncoat=leader)


def adversarial(team: Trained, beta: float) -> Stream:
    """An enemy shows the point where the weighted vote is closest, and names the runner-up."""
    n_classes = team.data.n_classes
    patterns = np.unique(votes_of(team.on_test), axis=1)
    ballots = np.eye(n_classes)[patterns]
    errors = np.zeros(len(patterns))
    shown, labels = [], []
    for _ in track(range(LENGTH)):
        tallies = np.tensordot(beta ** (errors - errors.min()), ballots, axes=1)
        closest = int(tallies.max(axis=1).argmin())
        tally = tallies[closest]
        tally[winner(tally[None])[0]] = -1
        shown.append(closest)
        labels.append(int(tally.argmax()))
        errors += patterns[:, closest] != labels[-1]
    return Stream(team.names, patterns[:, shown], np.array(labels), n_classes)


def team_stream(team: Trained, kind: str, beta: float) -> Stream:
    if kind == "adversary":
        return adversarial(team, beta)
    return betrayed(team) if kind == "turncoat" else honest(team)


def hidden_or(n_members: int, wrong_labels: float, seed: int) -> Stream:
    """Members that say yes at random. The label is yes if any of RELEVANT secret ones does."""
    rng = np.random.default_rng(seed)
    flipped = rng.random(LENGTH) < wrong_labels
    says_yes = rng.random((n_members, LENGTH)) < _YES_RATE
    secret = sorted(rng.choice(n_members, RELEVANT, replace=False).tolist())
    labels = says_yes[secret].any(axis=0) ^ flipped
    names = [f"Member {number + 1}" for number in range(n_members)]
    return Stream(names, says_yes, labels, 2, secret=tuple(secret))


def follow_majority(stream: Stream, beta: float) -> Majority:
    run = weighted_majority(stream.votes, stream.labels, stream.n_classes, beta)
    members = stream.mistakes(stream.votes)
    bound = weighted_majority_bound(members.min(axis=0), len(members), beta)
    return Majority(stream, beta, run, stream.mistakes(run.guesses), members, bound)


def follow_winnow(stream: Stream, alpha: float) -> Winnowed:
    """The second class is "yes", and every other class "no"."""
    says_yes, y = stream.votes == 1, stream.labels == 1
    stream = replace(stream, votes=says_yes, labels=y, n_classes=2)
    run = winnow(says_yes, y, alpha)
    rival = weighted_majority(says_yes, y, 2, 1 / alpha)
    holds_for, relevant = longest_disjunction(says_yes, y)
    bound = winnow_bound(len(relevant), len(says_yes), alpha)
    mistakes = stream.mistakes(run.guesses), stream.mistakes(rival.guesses)
    return Winnowed(stream, alpha, run, *mistakes, holds_for, relevant, bound)


def winnow_mistakes(sizes: tuple[int, ...], alpha: float, repeats: int) -> Array:
    """(repeats, sizes): Winnow's mistakes on a hidden OR among that many members."""
    counts = np.zeros((repeats, len(sizes)))
    for seed in track(range(repeats)):
        for column, n_members in enumerate(track(sizes)):
            stream = hidden_or(n_members, 0, seed)
            run = winnow(stream.votes, stream.labels, alpha)
            counts[seed, column] = stream.mistakes(run.guesses)[-1]
    return counts

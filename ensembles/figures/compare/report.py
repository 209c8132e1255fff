"""A comparison in words and tables, for the page and the terminal alike."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ensembles.experiments.compare.significance import corrected_standard_error
from ensembles.experiments.compare.validation import Comparison, Score

MOST_NAMED = 5


def error_name(comparison: Comparison) -> str:
    return "Error" if comparison.task == "classification" else "Mean squared error"


def spell(error: float, comparison: Comparison, unit: str = "%") -> str:
    """An error rate in per cent, or a squared error to three figures."""
    if comparison.task == "classification":
        return f"{100 * error:.1f}{unit}"
    return f"{error:,.0f}" if 100 <= abs(error) < 1e9 else f"{error:.3g}"


def verdict(comparison: Comparison) -> str:
    """Which method did best, and which differences are too small to call."""
    if not comparison.scores:
        return "None of these methods gave a result on this data."
    best, *others = comparison.scores
    error = f"{spell(best.error, comparison)} ± {spell(best.margin, comparison, '')}"
    if others:
        sentences = [f"{best.method} has the lowest {error_name(comparison).lower()}, {error}."]
    else:
        sentences = [f"{best.method} scores {error}. Add a method to compare it with."]
    if close := [score for score in others if not score.clearly_worse]:
        sentences.append(f"The difference from {_names(close)} is too small to call.")
    if worse := [score for score in others if score.clearly_worse]:
        sentences.append(f"{_names(worse)} {'is' if len(worse) == 1 else 'are'} clearly worse.")
    if best.error + best.margin >= comparison.baseline:
        sentences.append(
            f"Beware: {blind_guess(comparison).lower()} scores "
            f"{spell(comparison.baseline, comparison)}, and no method is surely better than that."
        )
    return " ".join(sentences)


def blind_guess(comparison: Comparison) -> str:
    classifying = comparison.task == "classification"
    return f"Always answering the {'commonest class' if classifying else 'mean'}"


def _names(scores: Sequence[Score]) -> str:
    if len(scores) > MOST_NAMED:
        return f"{len(scores)} other methods"
    *first, last = (score.method for score in scores)
    return f"{', '.join(first)} and {last}" if first else last


def protocol(comparison: Comparison) -> str:
    rows, inputs = comparison.shape
    return (
        f"{comparison.repeats} × {comparison.folds}-fold cross-validation on {rows:,} rows "
        f"and {inputs} input{'s' * (inputs != 1)}."
    ) + " More repeats would have taken too long." * comparison.cut_short


def gap_formula(comparison: Comparison) -> str:
    """The corrected test of the best method against the runner-up, in LaTeX."""
    best, second = comparison.scores[:2]
    gaps = (second.errors - best.errors) * (100 if comparison.task == "classification" else 1)
    mean, spread, count, k = gaps.mean(), gaps.std(ddof=1), len(gaps), comparison.folds
    general = r"t = \frac{\bar d}{s \sqrt{\frac{1}{J} + \frac{1}{k - 1}}}"
    if spread == 0:
        return rf"{general}, \qquad \bar d = {_latex(mean)}, \quad s = 0"
    root = rf"\sqrt{{\frac{{1}}{{{count}}} + \frac{{1}}{{{k - 1}}}}}"
    t = mean / corrected_standard_error(gaps, k)
    return rf"{general} = \frac{{{_latex(mean)}}}{{{_latex(spread)} {root}}} = {t:.2f}"


def _latex(number: float) -> str:
    digits, _, power = f"{number:.3g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits


def _standing(score: Score, comparison: Comparison) -> str:
    if score is comparison.scores[0]:
        return "lowest error"
    return "clearly worse" if score.clearly_worse else "too small to call"


def summary(comparison: Comparison) -> pd.DataFrame:
    """One row of text for each method."""
    rows = []
    for place, score in enumerate(comparison.scores):
        gap = spell(score.error - comparison.scores[0].error, comparison, "")
        p = "p < 0.001" if score.p_value < 0.001 else f"p = {score.p_value:.3f}"
        rows.append({
            "Method": score.method,
            f"{error_name(comparison)} (95% interval)":
                f"{spell(score.error, comparison)} ± {spell(score.margin, comparison, '')}",
            "Gap to the best":
                f"+{gap}: {_standing(score, comparison)} ({p})" if place else "lowest error",
            "Fit time": f"{1000 * score.fit_seconds:,.{int(score.fit_seconds < 0.01)}f} ms",
            "Size": f"{score.size_bytes / 1000:,.{int(score.size_bytes < 10_000)}f} kB",
        })  # fmt: skip
    return pd.DataFrame(rows)


def results(comparison: Comparison) -> pd.DataFrame:
    """Every number, unrounded, with each fold's error; and the methods that gave none."""
    places = list(np.ndindex(comparison.repeats, comparison.folds))
    rows = [
        {
            "method": score.method,
            error_name(comparison).lower().replace(" ", "_"): score.error,
            "standard_error": score.standard_error,
            "margin_95": score.margin,
            "p_value_against_best": score.p_value,
            "verdict": _standing(score, comparison),
            "fit_seconds": score.fit_seconds,
            "size_bytes": score.size_bytes,
        }
        | {
            f"repeat_{repeat + 1}_fold_{fold + 1}": error
            for (repeat, fold), error in zip(places, score.errors, strict=True)
        }
        for score in comparison.scores
    ]
    rows += [{"method": name, "verdict": why} for name, why in comparison.refusals.items()]
    return pd.DataFrame(rows)

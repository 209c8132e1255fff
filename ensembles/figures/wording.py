"""Numbers and names as the lessons write them, in plain text and in LaTeX."""

import re

from ensembles.data import Dataset


def minus(text: str) -> str:
    """With a true minus sign before each negative number; hyphens and exponents stay."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def digits(number: float) -> str:
    """Three significant figures, as plain text."""
    return minus(f"{number + 0.0:,.0f}" if 1000 <= abs(number) < 1e7 else f"{number + 0.0:.3g}")


def tex(number: float) -> str:
    """Three significant figures, as LaTeX."""
    mantissa, _, exponent = digits(number).replace("−", "-").replace(",", "{,}").partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def tex_percent(share: float) -> str:
    return rf"{100 * share:z.1f}\%"


def aligned(*rows: str) -> str:
    """Lines of LaTeX, one under another, so that a formula fits a phone."""
    return r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def error_text(data: Dataset, error: float) -> str:
    """An error rate, or a squared error in which rounding error reads as 0."""
    return f"{error:.1%}" if data.classes else digits(error * (error > 1e-20 * data.y.var()))


def short(name: str, longest: int = 24) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"

"""Numbers to three significant figures, for worked examples."""

import re


def minus(text: str) -> str:
    """With a true minus sign before each negative number; hyphens and exponents stay."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def digits(number: float) -> str:
    """As plain text, with a true minus sign."""
    text = f"{number + 0.0:,.0f}" if 1000 <= abs(number) < 1e7 else f"{number + 0.0:.3g}"
    return text.replace("-", "−", 1) if number < 0 else text


def tex(number: float) -> str:
    """As LaTeX."""
    mantissa, _, exponent = digits(number).replace("−", "-").replace(",", "{,}").partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

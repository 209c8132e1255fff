"""Counts in words."""


def counted(count: float, noun: str) -> str:
    """'1 row' or '2 rows'."""
    return f"{count:,.0f} {noun}{'' if round(count) == 1 else 's'}"

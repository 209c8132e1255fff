"""Phrases shared by the reader's notes and refusals."""

from collections.abc import Sequence


def quoted(text: object, width: int = 40) -> str:
    """A cell or a name in quotation marks, on one line and cut to a readable length."""
    # Control characters would be obeyed by a terminal.
    line = "".join(filter(str.isprintable, " ".join(str(text)[: 10 * width].split())))
    return f"“{line if len(line) <= width else line[: width - 1] + '…'}”"


def listed(names: Sequence[object], most: int = 5) -> str:
    """The first few names, quoted, and how many more there are."""
    shown = ", ".join(quoted(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"

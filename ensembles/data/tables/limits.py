"""How large a table may be, and the error that says why one was refused."""

MEGABYTE = 2**20
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 150 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 250
MAX_CLASSES = 30
MAX_HEADING_ROWS = 50  # titles, headers and footers, which do not count as data

LIMITS = (
    f"Up to {MAX_BYTES // MEGABYTE} MB, {MAX_ROWS:,} rows, {MAX_COLUMNS} columns "
    f"and {MAX_CLASSES} classes."
)


class TableError(ValueError):
    """A table cannot be used. The message names the cause and is meant for its owner."""


def check_shape(rows: int = 0, columns: int = 0) -> None:
    """Refuse a table that is too long or too wide."""
    if rows > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more than {MAX_COLUMNS} columns. Remove some of them.")

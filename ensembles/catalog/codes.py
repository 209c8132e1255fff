"""Output codes."""

from ensembles.catalog.method import Method

ROWS: tuple[Method, ...] = ()

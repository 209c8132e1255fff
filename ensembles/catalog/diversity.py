"""Diversity by design."""

from ensembles.catalog.method import Method

ROWS: tuple[Method, ...] = ()

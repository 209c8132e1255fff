"""Gradient and Newton boosting."""

from ensembles.catalog.method import Method

ROWS: tuple[Method, ...] = ()

"""Random subspaces and extremely randomised trees."""

from ensembles.catalog.method import Method

ROWS: tuple[Method, ...] = ()

"""Ways to combine a mixed team."""

from ensembles.catalog.method import Method

ROWS: tuple[Method, ...] = ()

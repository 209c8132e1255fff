"""Generated and real data sets, and the reader for users' tables."""

from ensembles.data.builtin import make_dataset
from ensembles.data.dataset import Dataset
from ensembles.data.tables import Table, TableError, read_table

__all__ = ["Dataset", "Table", "TableError", "make_dataset", "read_table"]

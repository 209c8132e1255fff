"""Words, tables and charts for comparisons and for published results."""

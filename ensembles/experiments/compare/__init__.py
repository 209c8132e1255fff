"""Fair comparisons of methods, and published experiments run again."""

"""What every method shares: per-round records, the voting rule and the estimator bases."""

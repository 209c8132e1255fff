"""What the lesson on Bayesian averaging measures."""

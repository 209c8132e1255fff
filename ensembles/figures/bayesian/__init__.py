"""The pictures of the lesson on Bayesian averaging."""

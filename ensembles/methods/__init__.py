"""One file per ensemble method: a short function, and a thin estimator around it."""

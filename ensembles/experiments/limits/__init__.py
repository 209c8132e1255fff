"""Experiments on where ensembles fail."""

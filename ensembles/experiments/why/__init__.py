"""Experiments on why ensembles work."""

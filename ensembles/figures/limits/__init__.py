"""Pictures of where ensembles fail."""

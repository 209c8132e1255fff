"""Pictures of why ensembles work."""

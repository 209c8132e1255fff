"""Single models, of which ensembles are made."""

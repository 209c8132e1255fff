"""Numbers in, a chart or a stage scene out."""

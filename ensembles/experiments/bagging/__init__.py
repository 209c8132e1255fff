"""What the bagging lesson measures."""

"""What the gradient boosting lesson measures."""

"""What the AdaBoost lesson measures."""

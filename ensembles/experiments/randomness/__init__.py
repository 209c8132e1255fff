"""What the lesson on injecting randomness measures."""

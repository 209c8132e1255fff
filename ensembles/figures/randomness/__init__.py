"""The pictures of the lesson on injecting randomness."""

"""What the lesson on forests measures."""

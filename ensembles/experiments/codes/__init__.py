"""What the lesson on output codes measures."""

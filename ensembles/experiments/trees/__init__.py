"""What the lesson on trees measures."""

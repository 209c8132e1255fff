"""What the lesson on diversity by design measures."""

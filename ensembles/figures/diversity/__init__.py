"""The pictures of the lesson on diversity by design."""

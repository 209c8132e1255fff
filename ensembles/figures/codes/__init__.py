"""The pictures of the lesson on output codes."""

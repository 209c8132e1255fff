"""What the lesson on combining members measures."""

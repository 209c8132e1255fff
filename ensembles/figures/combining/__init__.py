"""The pictures and sentences of the lesson on combining members."""

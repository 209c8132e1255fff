"""The pictures and sentences of the voting lesson."""

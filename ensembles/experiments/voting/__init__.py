"""What the voting lesson measures."""

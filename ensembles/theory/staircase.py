"""How well a tree can ever follow a diagonal."""


def staircase_error(leaves: int) -> float:
    """The least error of any tree with this many leaves on x₂ > x₁, over a uniform square.

    A leaf that holds a share s of the diagonal gets a triangle of area s²/2 wrong, or more. The
    shares add up to 1, so the sum of the triangles is least when each share is 1/leaves.
    """
    if leaves < 1:
        raise ValueError(f"A tree has at least one leaf, not {leaves}.")
    return 1 / (2 * leaves)

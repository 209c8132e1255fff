"""XGBoost's leaf value and gain, worked with the numbers of one tree's top split."""

from ensembles.core.counting import counted
from ensembles.experiments.gradient.newton import Pruning, Sums


def number(value: float) -> str:
    """Four figures, since a gain is a difference; rounding error reads as 0."""
    text = f"{round(float(value), 9) + 0.0:.4g}"
    return f"−{text[1:]}" if text.startswith("-") else text


def _tex(value: float) -> str:
    mantissa, _, exponent = number(value).replace("−", "-").partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa


def verdict(tree: Pruning) -> str:
    """What γ did to the top split."""
    if tree.top is None:
        return "no split has any gain"
    if tree.kept.n_leaves == 1:
        return f"under γ = {tree.gamma:g}: pruned"
    if tree.grown.gain[0] < tree.gamma:
        return f"under γ = {tree.gamma:g}, but a split below saves it"
    return f"at least γ = {tree.gamma:g}: kept"


def pruned(tree: Pruning) -> str:
    grown, cut = tree.grown.n_leaves - 1, tree.grown.n_leaves - tree.kept.n_leaves
    if not grown:
        return "No split has any gain."
    return f"γ prunes {cut or 'none'} of the {counted(grown, 'split')} grown."


def _leaf(sums: Sums) -> str:
    return f"{number(-sums.G)} / ({number(sums.H)} + {sums.reg_lambda:g}) = {number(sums.value)}"


def working(tree: Pruning) -> str:
    if tree.top is None:
        return f"One leaf: −G / (H + λ) = {_leaf(tree.root)}"
    left, right = tree.top.left, tree.top.right
    return (
        f"Top split, left: −G / (H + λ) = {_leaf(left)}\nRight: {_leaf(right)}\n"
        f"Gain = {number(left.score)} + {number(right.score)} − {number(tree.root.score)} = "
        f"{number(tree.top.gain)}\nThat is {verdict(tree)}"
    )


def split_formula(tree: Pruning) -> tuple[list[str], str]:
    """Lines of LaTeX, and the words that explain them."""

    def below(sums: Sums) -> str:
        return rf"{{{_tex(sums.H)} + {sums.reg_lambda:g}}}"

    def leaf(side: str, sums: Sums) -> str:
        rule = rf"w{side} = \frac{{-G{side}}}{{H{side} + \lambda}}"
        return rf"{rule} = \frac{{{_tex(-sums.G)}}}{below(sums)} = {_tex(sums.value)}"

    rows = [leaf("", tree.root)]
    if tree.top is not None:
        left, right = tree.top.left, tree.top.right
        scores = [rf"\frac{{{_tex(s.G**2)}}}{below(s)}" for s in (left, right, tree.root)]
        rows = [
            rf"{leaf('_L', left)}, \qquad {leaf('_R', right)}",
            r"\text{gain} = \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - "
            rf"\frac{{G^2}}{{H + \lambda}} = {scores[0]} + {scores[1]} - {scores[2]} = "
            + _tex(tree.top.gain),
        ]
    return (
        rows,
        "$G$ and $H$ add up the slope and the curvature of the loss over a node's points, and $w$ "
        "is the node's value as a leaf; $L$ and $R$ are the sides of the top split. For squared "
        "error, $-G$ is the sum of the residuals and $H$ their number. For classes they are "
        r"$\sum (y - p)$ and $\sum p(1 - p)$. The XGBoost paper halves the gain. The library does "
        r"not, and we follow the library, so $\gamma$ means here what it means there.",
    )

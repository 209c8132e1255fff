"""Tables to compare methods on in the app, and how much of one a live comparison can take."""

import numpy as np
import pandas as pd

from ensembles.data.preparation import encoded_width
from ensembles.data.tables import Table
from ensembles.experiments.compare.published import STUDIES

# With only two inputs, methods that choose among inputs have little to show.
MANY_INPUTS = {
    "waveform": "Waveform (21 inputs)",
    "spheres": "Nested spheres (10 inputs)",
    "friedman": "Friedman #1 (10 inputs, regression)",
}
USUAL_ROWS, USUAL_CELLS = 2_000, 100_000
MOST_ROWS, MOST_CELLS = 10_000, 500_000
FEWEST_SAMPLED = 200


def generated_table(slug: str, size: int, seed: int) -> Table:
    study = STUDIES[slug]
    if study.draw is None:
        raise ValueError(f"{study.label} is a real table, not a generated one.")
    X, y = study.draw(size, np.random.default_rng(seed))
    features = pd.DataFrame(X, columns=[f"x{i}" for i in range(1, X.shape[1] + 1)])
    return Table(features, pd.Series(y, name="y"), study.task)


def affordable_rows(table: Table) -> tuple[int, int]:
    """How many rows to use unless asked otherwise, and the most that may be asked for."""
    width = encoded_width(table.features)

    def within(rows: int, cells: int) -> int:
        return min(len(table), rows, max(FEWEST_SAMPLED, cells // width // 100 * 100))

    return within(USUAL_ROWS, USUAL_CELLS), within(MOST_ROWS, MOST_CELLS)

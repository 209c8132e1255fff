"""The controls that choose a data set of many features: a built-in one, or the user's table."""

from collections.abc import Sequence
from dataclasses import replace

from ensembles.core.settings import SEED, Choice, Whole
from ensembles.data import Dataset
from ensembles.experiments.forests.problems import GENERATED, LABELS, from_table, problem
from ensembles.ui import address, own_data
from ensembles.ui.compute import compute
from ensembles.ui.controls import control, controls
from ensembles.ui.datasets import LABEL_NOISE, footnote
from ensembles.ui.layout import refuse


def wide_data_control(
    default: str = "waveform", *, label_noise: float = 0.0, front: Sequence[str] = ()
) -> Dataset:
    """Draw the controls and return the data. Settings not named in `front` go into the fold."""
    upload = own_data.mine().upload
    options = {own_data.UPLOADED: own_data.labels()[own_data.UPLOADED], **LABELS}
    asked = address.value(Choice("dataset", "Data set", options, default))
    suits = upload is not None and upload.table.task == "classification"
    offered = options if suits or asked == own_data.UPLOADED else LABELS
    slug = control(Choice("dataset", "Data set", offered, default))

    size = [Whole("size", "Training points", 20, 1000, 200, 10)] if slug in GENERATED else []
    values = controls([*size, replace(LABEL_NOISE, default=label_noise), SEED], front)

    if slug in LABELS:
        data = compute(problem, slug, **values)
    elif upload is None:
        refuse(own_data.ABSENT[slug])
    elif not suits:
        refuse("This experiment needs a table whose label is a class. Choose another data set.")
    else:
        flipped, seed = values["label_noise"], values["seed"]
        data = own_data.privately(from_table, upload.table, upload.plane.name, flipped, seed)
    if data.obstacle or not len(data.y_test):
        refuse(data.obstacle or "The table has too few rows of each class to test on some.")
    footnote(data.credit)
    return data

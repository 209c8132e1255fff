"""The controls that choose a data set of many features: a built-in one, or the user's table."""

from collections.abc import Sequence

from ensembles.core.settings import SEED, Choice, Real, Whole
from ensembles.data import Dataset
from ensembles.experiments.forests.problems import GENERATED, LABELS, from_table, problem
from ensembles.ui import address, frame, own_data
from ensembles.ui.compute import compute
from ensembles.ui.controls import control, more_settings
from ensembles.ui.layout import refuse
from ensembles.ui.text import plain

_FLIPPED = "The share of training points given a wrong class. Test labels stay true."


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

    settings: list[Whole | Real] = [
        Real("label_noise", "Label noise", 0, 0.5, label_noise, 0.05, _FLIPPED),
        SEED,
    ]
    if slug in GENERATED:
        settings.insert(0, Whole("size", "Training points", 20, 1000, 200, 10))
    values = {}
    for setting in settings:
        if setting.name in front:
            values[setting.name] = control(setting)
        else:
            with more_settings():
                values[setting.name] = control(setting)

    if slug in LABELS:
        data = compute(problem, slug, **values)  # type: ignore[arg-type]
    elif upload is None:
        refuse(own_data.ABSENT[slug])
    elif not suits:
        refuse("This experiment needs a table whose label is a class. Choose another data set.")
    else:
        flipped, seed = values["label_noise"], values["seed"]
        data = own_data.privately(from_table, upload.table, upload.plane.name, flipped, seed)
    if data.obstacle or not len(data.y_test):
        refuse(data.obstacle or "The table has too few rows of each class to test on some.")
    frame.controls().container(key="credit").caption(plain(data.credit))
    return data

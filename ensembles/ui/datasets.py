"""The controls that choose a data set."""

from collections.abc import Sequence

from ensembles.core.settings import SEED, Choice, Real, Whole
from ensembles.data.builtin import SOURCES, make_dataset
from ensembles.data.dataset import Dataset, Task
from ensembles.data.edits import EditsSetting
from ensembles.ui import address, frame
from ensembles.ui.controls import control, more_settings
from ensembles.ui.layout import refuse
from ensembles.ui.text import plain

EDITS = EditsSetting()


def dataset_control(
    default: str = "moons",
    *,
    among: Sequence[str] | None = None,
    task: Task | None = None,
    size: int = 300,
    max_size: int = 1000,
    noise: float = 0.3,
    label_noise: float = 0.0,
    classes: int = 3,
    front: Sequence[str] = ("noise",),
    editable: bool = False,
) -> Dataset:
    """Draw the controls for a data set, and return it. The arguments are their defaults.

    The choice is `among` these slugs, or else among all sets of the default's task. Of "noise",
    "size", "label_noise" and "seed", those in `front` stay out of the fold. `address.value(SEED)`
    is the seed. With `editable`, pass `edits=EDITS` to the stage and check the data's `obstacle`.
    """
    task = task or SOURCES[default].task
    slugs = among or [slug for slug, source in SOURCES.items() if source.task == task]
    name = control(Choice("dataset", "Data set", {s: SOURCES[s].label for s in slugs}, default))
    source = SOURCES[name]
    settings: list[Whole | Real] = []
    if name == "blobs":
        settings.append(Whole("classes", "Classes", 2, 10, classes))
    if source.generated:
        settings.append(Real("noise", "Noise", 0, 1, noise, 0.05, "How far points stray."))
        settings.append(Whole("size", "Training points", 10, max_size, size, 10))
    if source.task == "classification":
        flipped = "The share of training points given a wrong class. Test labels stay true."
        settings.append(Real("label_noise", "Label noise", 0, 0.5, label_noise, 0.05, flipped))
    values = {}
    for setting in (*settings, SEED):
        if setting.name in (*front, "classes"):
            values[setting.name] = control(setting)
        else:
            with more_settings():
                values[setting.name] = control(setting)
    data = make_dataset(name, **values)  # type: ignore[arg-type]
    if data.credit:
        frame.controls().container(key="credit").caption(plain(data.credit))
    if editable:
        address.scope(EDITS, name)
        return data.edited(address.value(EDITS))
    if data.obstacle:
        refuse(data.obstacle)
    return data

"""The controls that choose a data set: a built-in one, or the user's own where it suits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ensembles.core.settings import SEED, Choice, Real, Setting, Whole
from ensembles.data.builtin import SOURCES, make_dataset, mislabel
from ensembles.data.dataset import Dataset, Task
from ensembles.data.edits import EditsSetting
from ensembles.data.projection import FEWEST_FOR_A_TEST_SET, thinned, with_test_set
from ensembles.data.tables.limits import MAX_CLASSES
from ensembles.ui import address, frame, own_data
from ensembles.ui.controls import control, controls
from ensembles.ui.layout import refuse
from ensembles.ui.text import plain

EDITS = EditsSetting()
_FLIPPED = "The share of training points given a wrong class. Test labels stay true."
LABEL_NOISE = Real("label_noise", "Label noise", 0, 0.5, 0.0, 0.05, _FLIPPED)


def dataset_control(
    default: str = "moons",
    *,
    among: Sequence[str] | None = None,
    task: Task | None = None,
    size: int = 300,
    max_size: int = 1000,
    noise: float = 0.3,
    label_noise: float | None = 0.0,
    classes: int = 3,
    front: Sequence[str] = ("noise",),
    editable: bool = False,
    own: bool = True,
) -> Dataset:
    """Draw the controls for a data set, and return it. The arguments are their defaults.

    The choice is `among` these slugs, or else among all sets of the default's task. Of "noise",
    "size", "label_noise" and "seed", those in `front` stay out of the fold. `address.value(SEED)`
    is the seed. With `editable`, pass `edits=EDITS` to the stage and check the data's `obstacle`.
    With `label_noise=None` there is no such control.

    Unless `own` is false, the user's data is offered too, if it is like one of those sets: of the
    same task and number of inputs, of two classes if they all are, with a test set if they all
    have one, and no larger than `max_size`.
    """
    task = task or SOURCES[default].task
    slugs = tuple(among or (slug for slug, source in SOURCES.items() if source.task == task))
    options = {slug: SOURCES[slug].label for slug in slugs}
    if own:
        name = choose_dataset(default, options, like=slugs, follow=editable)
    else:
        name = control(Choice("dataset", "Data set", options, default))
    data = shaped(
        name,
        None if name in SOURCES else _adapted(own_dataset(name), slugs, max_size, editable),
        size=size,
        max_size=max_size,
        noise=noise,
        label_noise=label_noise,
        classes=classes,
        front=front,
    )
    if editable:
        address.scope(EDITS, name if name in SOURCES else own_dataset(name).digest.hex())
        return data.edited(address.value(EDITS))
    if data.obstacle:
        refuse(data.obstacle)
    return data


def shaped(
    name: str,
    own: Dataset | None = None,
    *,
    size: int = 300,
    max_size: int = 1000,
    noise: float = 0.3,
    label_noise: float | None = 0.0,
    classes: int = 3,
    front: Sequence[str] = (),
) -> Dataset:
    """Draw the controls that shape this built-in set, or the user's `own`, and return it."""
    settings: list[Setting[Any]] = []
    if name == "blobs":
        settings.append(Whole("classes", "Classes", 2, 10, classes))
    if own is None and SOURCES[name].generated:
        settings.append(Real("noise", "Noise", 0, 1, noise, 0.05, "How far points stray."))
        settings.append(Whole("size", "Training points", 10, max_size, size, 10))
    if label_noise is not None and (own or SOURCES[name]).task == "classification":
        settings.append(replace(LABEL_NOISE, default=label_noise))
    values = controls([*settings, SEED], (*front, "classes"))
    if own is None:
        data = make_dataset(name, **values)
    elif share := values.get("label_noise"):
        data = mislabel(own, share, np.random.default_rng(int(values["seed"])))
    else:
        data = own
    footnote(data.credit if own is None else _own_footnote(name, data))
    return data


def footnote(text: str) -> None:
    """A credit or a remark, under the controls."""
    if text:
        frame.controls().container(key="credit").caption(plain(text))


def choose_dataset(
    default: str, options: Mapping[str, str], like: tuple[str, ...] = (), follow: bool = False
) -> str:
    """These options, led by the user's data if it is `like` one of those built-in sets.

    With `follow`, whatever the user last made on the Data page is the default.
    """
    labels = own_data.labels()
    suited = [slug for slug, data in own_data.datasets().items() if not _mismatch(data, like)]
    if follow and (latest := own_data.mine().latest) in suited:
        default = latest
    asked = address.value(Choice("dataset", "Data set", {**labels, **options}, default))
    if asked == own_data.DRAWN:
        own_data.carry_drawing()
    offered = {slug: label for slug, label in labels.items() if slug in (*suited, asked)}
    return control(Choice("dataset", "Data set", {**offered, **options}, default))


def own_dataset(slug: str) -> Dataset:
    """The user's drawing or table; if it is not there, the page says why."""
    data = own_data.datasets().get(slug)
    if data is None:
        refuse(own_data.ABSENT[slug])
    return data


@cache
def _example(slug: str) -> Dataset:
    return make_dataset(slug, size=10)


def _mismatch(data: Dataset, like: tuple[str, ...]) -> str | None:
    """What a page that offers these built-in sets would need of this one, if anything."""
    if not like:
        return None
    peers = [_example(slug) for slug in like if SOURCES[slug].task == data.task]
    if not peers:
        return f"data for {SOURCES[like[0]].task}"
    if all(len(peer.axes) != len(data.axes) for peer in peers):
        return "data with one input" if len(peers[0].axes) == 1 else "data with two inputs"
    most_classes = 2 if all(peer.n_classes <= 2 for peer in peers) else MAX_CLASSES
    return "data with two classes" if data.n_classes > most_classes else None


def _adapted(data: Dataset, like: tuple[str, ...], max_size: int, editable: bool) -> Dataset:
    if needed := _mismatch(data, like):
        refuse(f"This picture needs {needed}. Choose another data set, or change yours.")
    if not editable and all(len(_example(slug).y_test) for slug in like):
        if len(data.y) + len(data.y_test) < FEWEST_FOR_A_TEST_SET:
            refuse(
                "This picture holds some points out for testing, so it needs at least "
                f"{FEWEST_FOR_A_TEST_SET}. Add more on the Data page."
            )
        data = with_test_set(data)
    return thinned(data, max_size)


def _own_footnote(slug: str, data: Dataset) -> str:
    split = f"{len(data.y):,} points for training and {len(data.y_test) or 'none'} for testing."
    upload = own_data.mine().upload
    if slug == own_data.DRAWN or upload is None:
        return f"{split} The drawing travels in the link. {data.credit}"
    return f"From a table of {len(upload.table):,} rows: {split} It does not travel in the link."

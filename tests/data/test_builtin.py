import numpy as np
import pytest

from ensembles.data.builtin import SOURCES, make_dataset
from ensembles.data.dataset import padded_range
from ensembles.data.edits import Edits

GENERATED = [name for name, source in SOURCES.items() if source.generated]


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_set_follows_its_seed_size_and_noise(name):
    data = make_dataset(name, size=50, seed=1)
    assert len(data.y) == 50
    assert data == make_dataset(name, size=50, seed=1)
    assert not np.array_equal(data.X, make_dataset(name, size=50, seed=2).X)
    quiet = make_dataset(name, size=50, seed=1, noise=0)
    assert not (np.array_equal(data.X, quiet.X) and np.array_equal(data.y, quiet.y))
    assert not np.isin(data.X_test[:, 0], data.X[:, 0]).any()
    assert np.array_equal(data.X_test, make_dataset(name, size=90, seed=1).X_test)


@pytest.mark.parametrize("classes", range(2, 11))
def test_even_the_smallest_blobs_have_every_class(classes):
    assert set(make_dataset("blobs", size=10, classes=classes).y) == set(range(classes))


@pytest.mark.parametrize(
    ("name", "rows", "classes"),
    [("iris", 150, 3), ("wine", 178, 3), ("breast-cancer", 569, 2), ("penguins", 342, 3)],
)
def test_real_sets_are_whole_and_credited(name, rows, classes):
    data = make_dataset(name)
    assert len(data.y) + len(data.y_test) == rows
    assert set(data.y) == set(data.y_test) == set(range(classes))
    assert data.credit


def test_label_noise_changes_that_share_of_the_training_labels_alone():
    clean, noisy = (make_dataset("blobs", label_noise=share) for share in (0, 0.2))
    assert tuple(np.flatnonzero(clean.y != noisy.y)) == noisy.mislabelled
    assert len(noisy.mislabelled) == 60
    assert np.array_equal(clean.y_test, noisy.y_test)


def test_editing_keeps_the_frame_and_follows_the_mislabelled_points():
    data = make_dataset(size=20, label_noise=0.2)
    edited = data.edited(Edits(added=((50.0, 50.0, 1.0),), removed=(data.mislabelled[0],)))
    assert edited.bounds == data.bounds
    assert (*edited.X[-1], edited.y[-1]) == (50, 50, 1)
    assert np.array_equal(edited.X[list(edited.mislabelled)], data.X[list(data.mislabelled[1:])])


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_padding_is_in_proportion_and_never_nothing(scale):
    assert padded_range(np.array([0, scale])) == pytest.approx(
        (-0.06 * scale, 1.06 * scale), abs=0, rel=1e-9
    )
    low, high = padded_range(np.array([scale, scale]))
    assert low < scale < high


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="moons"):
        make_dataset("mons")

import pytest

from tests.pages.harness import address, notes, pictures, rerun, visit, widget


def happened(**query):
    return notes(visit("output-codes", **query))["What happened"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({}, "is 8, so the code corrects any 3 wrong bits"),
        ({"classes": 8}, "is 64, so the code corrects any 31 wrong bits"),
        ({"code": "one-vs-rest", "classes": 30}, "is 2, so a single wrong bit can change"),
        ({"code": "random", "classes": 4, "length": 2}, "has no more"),
        ({"bits": 1}, "nothing can tell them apart"),
    ],
)
def test_the_guarantee_follows_the_code(query, words):
    assert words in happened(**query)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"classes": 30}, ("536,870,911 bits", "random code")),
        ({"code": "random", "classes": 4, "length": 1}, ("at least 2 bits",)),
        ({"tab": "flip", "classes": 10}, ("511 bits", "random code")),
        ({"tab": "bits", "code": "random", "length": 2}, ("at least 3 bits",)),
    ],
)
def test_a_code_that_cannot_be_had_is_refused_with_the_reason(query, words):
    app = visit("output-codes", **query)
    assert not pictures(app)
    assert all(word in notes(app)["Nothing to show yet"] for word in words)


def test_three_flips_are_corrected_and_a_fourth_well_aimed_one_is_not():
    # The first point is an E, whose word differs from A's in the odd bits.
    assert "within the guarantee, and decoded rightly" in happened(tab="flip", flips="1.3.5")
    assert "decoded wrongly, as A" in happened(tab="flip", flips="1.3.5.7")
    assert "past the guarantee, but still" in happened(tab="flip", flips="1.2.3.15")


def test_flips_beyond_a_shorter_code_are_dropped():
    app = visit("output-codes", tab="flip", flips="2.15")
    app = rerun(widget(app.selectbox, "Code").set_value("shortest"))
    assert address(app)["flips"] == "2"
    assert "you flipped 1" in notes(app)["What happened"]


@pytest.mark.parametrize("tab", ["bits", "flip"])
@pytest.mark.parametrize("learner", ["tree", "logistic", "neighbours"])
def test_classes_that_mislabelling_left_without_a_training_point(tab, learner):
    few = {"classes": 10, "size": 10, "label_noise": 0.5, "code": "random", "length": 4}
    assert len(pictures(visit("output-codes", tab=tab, learner=learner, **few))) == 1


def test_one_neighbour_has_no_digit_corrected():
    assert " and 0 of them are corrected" in happened(tab="neighbours").split("Neighbours:")[1]


@pytest.mark.parametrize("tab", ["book", "bits", "flip", "length", "boosted", "neighbours"])
def test_a_picture_is_under_a_megabyte(tab):
    (picture,) = pictures(visit("output-codes", tab=tab))
    assert picture.ByteSize() < 1_000_000

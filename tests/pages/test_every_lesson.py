"""The six parts that every lesson has."""

import pytest

from benchmarks.outline import outline
from ensembles.ui.sitemap import LESSONS
from tests.pages.harness import address, notes, pictures, rerun, visit, widget, words

PATHS = [lesson.path for lesson in LESSONS]
TABS = [(path, tab.slug) for path in PATHS for tab in outline(path).tabs]
PREDICTIONS = [(path, n) for path in PATHS for n in range(len(outline(path).predictions))]
BREAKAGES = [(path, n) for path in PATHS for n in range(len(outline(path).breakages))]


@pytest.mark.parametrize("path", PATHS)
def test_a_lesson_opens_on_a_question_and_leads_onward(path):
    app = visit(path)
    assert app.title[0].value.endswith("?")
    assert [header.value for header in app.header] == ["Predict, then see", "Break it"]
    assert [link.proto.label[:5] for link in app.get("page_link")][-2:] == ["Back:", "Next:"]


@pytest.mark.parametrize(("path", "tab"), TABS)
def test_a_tab_has_a_picture_an_outcome_a_formula_and_source(path, tab):
    app = visit(path, tab=tab)
    assert pictures(app)
    assert notes(app)["What happened"].endswith(".")
    assert any(character.isdigit() for character in app.latex[0].value)
    assert any(fold.label.startswith("The code that ran") for fold in app.expander)


@pytest.mark.parametrize(("path", "tab"), TABS)
def test_the_address_alone_reproduces_a_tab(path, tab):
    first = visit(path, tab=tab, seed=1)
    again = visit(path, **address(first))
    assert address(again) == address(first)
    assert words(again) == words(first)


@pytest.mark.parametrize(("path", "number"), PREDICTIONS)
def test_a_prediction_hides_its_outcome_until_the_learner_commits(path, number):
    prediction, app = outline(path).predictions[number], visit(path)
    for _ in range(number):
        app = rerun(app.button(key="next-question").click())
    assert address(app)["question"] == prediction.slug
    assert app.button(key="reveal").disabled
    app = rerun(widget(app.radio, prediction.question).set_value(next(iter(prediction.options))))
    verdicts = {"You were right", "Not this time"}
    assert not verdicts & notes(app).keys()
    app = rerun(app.button(key="reveal").click())
    (verdict,) = verdicts & notes(app).keys()
    assert notes(app)[verdict].startswith("You said:")
    (entry,) = app.session_state["record"].values()
    assert entry == {"question": prediction.question, "right": verdict == "You were right"}


@pytest.mark.parametrize(("path", "number"), BREAKAGES)
def test_break_it_goes_to_its_settings_and_says_why(path, number):
    case = outline(path).breakages[number]
    app = rerun(widget(visit(path).button, case.label).click())
    assert case.settings.items() <= address(app).items()
    assert f"**Why it breaks.** {case.why}" in words(app)
    assert pictures(app)

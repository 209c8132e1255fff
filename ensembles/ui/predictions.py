"""Predict, then see: the learner commits to a guess before the app runs the experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from ensembles.core.settings import Choice
from ensembles.figures.charts import Figure
from ensembles.ui import address, record
from ensembles.ui.charts import chart
from ensembles.ui.text import note


@dataclass(frozen=True)
class Outcome:
    answer: str  # the slug of the option that this run bore out
    sentence: str
    figure: Figure | None = None


@dataclass(frozen=True)
class Prediction:
    slug: str
    question: str  # Markdown
    options: Mapping[str, str]  # slugs to plain words
    run: Callable[[], Outcome]


def _choose(predictions: Sequence[Prediction]) -> Prediction:
    """One question at a time, with a button that moves on to the next."""
    slugs = [prediction.slug for prediction in predictions]
    question = Choice("question", "Question", {slug: slug for slug in slugs}, slugs[0])
    index = slugs.index(address.value(question))
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.header("Predict, then see", anchor=False)
    if len(predictions) > 1:
        heading.button(
            f"Next question ({index + 1} of {len(predictions)})",
            key="next-question",
            type="tertiary",
            on_click=address.change,
            args=(question, slugs[(index + 1) % len(slugs)]),
        )
    return predictions[index]


def predict(predictions: Sequence[Prediction], *, presenting: bool = False) -> None:
    """In a lecture the class guesses aloud, so the outcome needs no choice, only a key."""
    prediction = _choose(predictions)
    name = f"{address.page()}/{prediction.slug}"
    guesses: dict[str, str | None] = st.session_state.setdefault("guesses", {})
    slugs, locked = list(prediction.options), name in guesses
    committed = guesses.get(name)
    guess = st.radio(
        prediction.question,
        slugs,
        index=None if committed is None else slugs.index(committed),
        format_func=prediction.options.__getitem__,
        key=f"guess:{name}",
        disabled=committed is not None,
    )
    if not locked or (committed is None and not presenting):
        st.button(
            "Show the outcome (press Enter)" if presenting else "Run the experiment",
            key="reveal",
            disabled=guess is None and not presenting,
            on_click=lambda: guesses.update({name: st.session_state[f"guess:{name}"]}),
        )
        return
    outcome = prediction.run()
    result = f"The answer: {prediction.options[outcome.answer].rstrip('.')}. {outcome.sentence}"
    if committed is None:
        note("Outcome", result)
    else:
        right = committed == outcome.answer
        record.keep(name, prediction.question, right)
        said = f"You said: {prediction.options[committed].rstrip('.')}."
        if right:
            note("You were right", f"{said} {outcome.sentence}", "lab-right")
        else:
            note("Not this time", f"{said} {result}", "lab-warning")
    if outcome.figure is not None:
        chart(outcome.figure, key="outcome", height=300)

"""Which predictions the learner has made, and how they went. The browser keeps a copy."""

from typing import Any, TypedDict

import streamlit as st

from ensembles.ui.sitemap import LESSONS
from ensembles.ui.text import plain


class Entry(TypedDict):
    question: str
    right: bool


def entries() -> dict[str, Entry]:
    """By "<page>/<prediction>"."""
    kept: dict[str, Entry] = st.session_state.setdefault("record", {})
    return kept


def keep(name: str, question: str, right: bool) -> None:
    """Only the first try counts: after that the learner has seen the answer."""
    entries().setdefault(name, Entry(question=question, right=right))


def restore(saved: Any) -> None:
    """Take back the browser's copy, leaving out whatever is not an entry."""
    for name, entry in saved.items() if isinstance(saved, dict) else ():
        if isinstance(entry, dict) and entry.keys() >= {"question", "right"}:
            entries()[name] = Entry(question=str(entry["question"]), right=bool(entry["right"]))


def show() -> None:
    made = entries()
    score = f"{sum(entry['right'] for entry in made.values())} of {len(made)} right"
    label = f"Your predictions: {score if made else 'none yet'}"
    menu = st.popover(label, icon=":material/checklist:", key="record-menu", on_change="rerun")
    if not menu.open:
        return
    lines = []
    for lesson in LESSONS:
        own = [entry for name, entry in made.items() if name.startswith(f"{lesson.path}/")]
        lines.append(f"- **{lesson.title}**{'' if own else ': not tried yet'}")
        for entry in own:
            verdict = ":green[✓ Right]" if entry["right"] else ":red[✗ Wrong]"
            lines.append(f"    - {verdict}: {plain(entry['question'])}")
    menu.markdown("\n".join(lines))

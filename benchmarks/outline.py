"""What a page declares, read without running it, so that tests and benchmarks miss no tab."""

import runpy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from unittest.mock import patch

from ensembles.ui import sitemap
from ensembles.ui.lesson import BreakIt, Prediction, Tab


@dataclass
class Outline(Exception):
    """Raised in place of laying the page out, which ends its script."""

    question: str
    setup: str
    tabs: Sequence[Tab]
    predictions: Sequence[Prediction] = ()
    break_it: BreakIt | Sequence[BreakIt] = ()

    @property
    def breakages(self) -> Sequence[BreakIt]:
        return [self.break_it] if isinstance(self.break_it, BreakIt) else self.break_it


def _stop(*args: Any, **kwargs: Any) -> None:
    raise Outline(*args, **kwargs)


@cache
def outline(path: str) -> Outline:
    with patch("ensembles.ui.lesson.lesson", _stop), patch("ensembles.ui.layout.page", _stop):
        try:
            runpy.run_path(sitemap.entry(path).file)
        except Outline as declared:
            return declared
    raise ValueError(f"/{path} calls neither `lesson` nor `page`.")


def every_tab() -> list[tuple[str, str]]:
    """(page, tab) for the whole app."""
    return [(page.path, tab.slug) for page in sitemap.PAGES for tab in outline(page.path).tabs]

"""The pages, in the order in which to read them."""

from dataclasses import dataclass

from ensembles.ui.files import ROOT


@dataclass(frozen=True)
class Entry:
    path: str  # in links, so it never changes
    title: str
    group: str = ""

    @property
    def file(self) -> str:
        return str(ROOT / "pages" / f"{self.path.replace('-', '_') or 'playground'}.py")


PLAYGROUND = Entry("", "Playground")
LESSONS = (
    Entry("voting", "Voting", "Foundations"),
    Entry("trees", "Decision trees", "Foundations"),
    Entry("bagging", "Bagging", "Classic methods"),
    Entry("forests", "Random forests", "Classic methods"),
    Entry("adaboost", "AdaBoost", "Classic methods"),
    Entry("gradient-boosting", "Gradient boosting", "Classic methods"),
    Entry("output-codes", "Output codes", "More methods"),
    Entry("randomness", "Injecting randomness", "More methods"),
    Entry("bayesian", "Bayesian averaging", "More methods"),
    Entry("diversity", "Diversity by design", "More methods"),
    Entry("combining", "Combining members", "More methods"),
    Entry("why", "Why ensembles work", "Understanding"),
    Entry("limits", "Where they fail", "Understanding"),
)
TOOLS = (Entry("data", "Your own data", "Workbench"), Entry("compare", "Compare", "Workbench"))
PAGES = (PLAYGROUND, *LESSONS, *TOOLS)


def entry(path: str) -> Entry:
    return next(page for page in PAGES if page.path == path)


def neighbours(path: str) -> tuple[Entry | None, Entry | None]:
    padded = (None, *PAGES, None)
    index = padded.index(entry(path))
    return padded[index - 1], padded[index + 1]

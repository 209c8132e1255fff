"""Loops that say how far they are.

`for seed in track(seeds)` is a plain loop unless someone is listening. The app listens, and uses
each report to move a progress bar, let other users' work through, or abandon the loop.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class _Listener:
    report: Callable[[float], None]
    # The part of the whole job that the innermost running iteration covers.
    start: float = 0.0
    width: float = 1.0


_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(report: Callable[[float], None]) -> Iterator[None]:
    """Call `report` with the share done, from 0 to 1, before each tracked iteration."""
    token = _listener.set(_Listener(report))
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Collection[Item]) -> Iterator[Item]:
    """Iterate, reporting progress. A nested loop fills its share of the outer iteration."""
    listener = _listener.get()
    if listener is None:
        yield from items
        return
    start, width = listener.start, listener.width
    try:
        for done, item in enumerate(items):
            listener.width = width / len(items)
            listener.start = start + done * listener.width
            listener.report(listener.start)
            yield item
    finally:
        listener.start, listener.width = start, width

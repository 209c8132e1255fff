"""Running an experiment for a page: cached for everyone, one at a time, and interruptible."""

import io
import pickle
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from ensembles.core.progress import listening
from ensembles.ui import frame
from ensembles.ui.gate import Gate, Turn

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CACHE_BYTES = 64 << 20
CACHE_SECONDS = 1800
# Seconds of work after which a job gives way to others. By the wall clock, every job on a busy
# server would seem long, and be left unfinished at the back of the queue.
SHORT_JOB = 0.1
SLICE = 0.02
QUIET_PERIOD = 0.4  # a bar that came sooner would only flicker
BAR_INTERVAL = 0.2


@dataclass
class _Claim:
    """Whoever holds the lock does the job. A class opening one link then pays for it once."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    done: float = 0.0


_gate = Gate()
_books = threading.Lock()
_claims: WeakValueDictionary[Hashable, _Claim] = WeakValueDictionary()
_results: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
    CACHE_BYTES, CACHE_SECONDS, getsizeof=lambda entry: entry[1]
)


class _Measurer(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        return (int, ()) if isinstance(obj, FunctionType) else NotImplemented  # code is shared


def _footprint(value: Any) -> int:
    """Roughly its bytes in memory: twice its pickle, for object headers and packed copies."""
    small, large = io.BytesIO(), list[pickle.PickleBuffer]()
    _Measurer(small, protocol=5, buffer_callback=large.append).dump(value)
    return 2 * (small.tell() + sum(memoryview(buffer).nbytes for buffer in large)) + 2000


class _Job:
    """One session's wait for one result."""

    def __init__(self, claim: _Claim) -> None:
        self._claim = claim
        self._next_bar = time.monotonic() + QUIET_PERIOD
        self._slice_ends = 0.0  # in this thread's processor time
        self._turn: Turn | None = None
        self._bar_shown = False

    def check_in(self) -> None:
        """Show progress. Streamlit raises here if the user has since asked for something else."""
        bar = frame.current().progress
        if time.monotonic() >= self._next_bar:
            bar.progress(self._claim.done, f"Running the experiment: {self._claim.done:.0%}")
            self._next_bar, self._bar_shown = time.monotonic() + BAR_INTERVAL, True

    def _enter(self, *, background: bool) -> None:
        now = time.monotonic()
        self._turn = _gate.enter(since=now, while_waiting=self.check_in, background=background)
        self._slice_ends = time.thread_time() + (SLICE if background else SHORT_JOB)
        self.check_in()

    def _leave(self) -> None:
        if self._turn:
            _gate.leave(self._turn)
            self._turn = None

    def _tick(self, done: float) -> None:
        if time.thread_time() >= self._slice_ends:
            self._claim.done = max(self._claim.done, min(done, 1.0))
            self._leave()
            self._enter(background=True)

    def run(self, work: Callable[[], Result]) -> Result:
        try:
            self._enter(background=False)
            with listening(self._tick):
                return work()
        finally:
            self._leave()

    def clear_bar(self) -> None:
        if self._bar_shown:
            frame.current().progress.empty()


def compute(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """`function(*args)`, which must depend on its hashable arguments alone and not call `compute`.

    The result is shared between users, so it must not be changed.
    """
    if function.__closure__:
        raise TypeError(f"{function.__qualname__} has hidden inputs; pass them as arguments.")
    # A page's own functions are defined anew on every run, but their code stays the same.
    key = (function.__module__, function.__code__, args, tuple(kwargs.items()))
    with _books:
        entry = _results.get(key)
        if entry is not None:
            return entry[0]
        claim = _claims.setdefault(key, _Claim())

    def work() -> tuple[Result, int]:
        result = function(*args, **kwargs)
        # The key keeps the arguments alive, so they count too.
        return result, min(_footprint((result, args, kwargs)), CACHE_BYTES // 2)

    job = _Job(claim)
    while not claim.lock.acquire(timeout=BAR_INTERVAL):
        job.check_in()
    try:
        with _books:
            entry = _results.get(key)
        if entry is None:
            entry = job.run(work)
            with _books:
                _results[key] = entry
    finally:
        claim.lock.release()
        job.clear_bar()
    return entry[0]


def compute_once(work: Callable[[], Result]) -> Result:
    """Take turns and show progress like `compute`, but keep nothing: for one user's own work."""
    job = _Job(_Claim())
    try:
        return job.run(work)
    finally:
        job.clear_bar()

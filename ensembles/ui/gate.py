"""A queue for the interpreter.

Threads that work at once only fight over the interpreter lock, and all finish late. At a gate they
take turns, longest wait first, with background work behind all the rest.
"""

import bisect
import math
import threading
import time
from collections.abc import Callable

_PATIENCE = 0.25  # seconds between a waiter's checks that it is still wanted

Turn = threading.Event


class Gate:
    """Lets in `places` threads. After `lease` seconds inside, one no longer takes up a place."""

    def __init__(self, places: int = 1, lease: float = math.inf) -> None:
        self._places, self._lease = places, lease
        self._lock = threading.Lock()
        self._inside: dict[Turn, float] = {}  # when each lease ends
        self._queue: list[tuple[bool, float, Turn]] = []

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def enter(
        self, *, since: float, while_waiting: Callable[[], object], background: bool = False
    ) -> Turn:
        """Wait for a turn. If `while_waiting` raises, the place in the queue is given up."""
        turn = Turn()
        with self._lock:
            bisect.insort(self._queue, (background, since, turn), key=lambda place: place[:2])
            self._let_in()
        try:
            while not turn.wait(_PATIENCE):
                while_waiting()
                with self._lock:
                    self._let_in()
        except BaseException:
            self.leave(turn)
            raise
        return turn

    def leave(self, turn: Turn) -> None:
        with self._lock:
            self._inside.pop(turn, None)
            self._queue = [place for place in self._queue if place[-1] is not turn]
            self._let_in()

    def _let_in(self) -> None:
        now = time.monotonic()
        self._inside = {turn: end for turn, end in self._inside.items() if end > now}
        while self._queue and len(self._inside) < self._places:
            turn = self._queue.pop(0)[-1]
            self._inside[turn] = now + self._lease
            turn.set()

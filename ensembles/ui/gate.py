"""One fit at a time.

Threads that fit at once only fight over the interpreter lock, and all finish late. Short jobs take
turns, longest wait first; a long one is sent behind them, and runs in slices when they leave room.
"""

import heapq
import itertools
import threading
from collections.abc import Callable

_PATIENCE = 0.25  # seconds between a waiter's checks that it is still wanted


class Gate:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy = False
        self._queue: list[tuple[bool, float, int, threading.Event]] = []
        self._tickets = itertools.count()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def enter(self, *, background: bool, since: float, while_waiting: Callable[[], None]) -> None:
        """Wait for a turn. If `while_waiting` raises, the place in the queue is given up."""
        with self._lock:
            if not self._busy:
                self._busy = True
                return
            turn = threading.Event()
            place = (background, since, next(self._tickets), turn)
            heapq.heappush(self._queue, place)
        try:
            while not turn.wait(_PATIENCE):
                while_waiting()
        except BaseException:
            with self._lock:
                if turn.is_set():
                    self._hand_over()
                else:
                    self._queue.remove(place)
                    heapq.heapify(self._queue)
            raise

    def leave(self) -> None:
        with self._lock:
            self._hand_over()

    def _hand_over(self) -> None:
        if self._queue:
            heapq.heappop(self._queue)[-1].set()
        else:
            self._busy = False

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest

from ensembles.core.progress import track
from ensembles.ui import compute as module
from ensembles.ui.compute import compute, compute_once
from ensembles.ui.frame import Frame

calls = []
started, released = threading.Event(), threading.Event()


@pytest.fixture(autouse=True)
def bar(monkeypatch):
    frame = Frame(Mock(), presenting=False)
    monkeypatch.setattr(module.frame, "current", lambda: frame)
    module._results.clear()
    calls.clear()
    started.clear()
    released.clear()
    yield frame.progress
    released.set()


def square(x):
    calls.append(x)
    time.sleep(0.05)
    return x * x


def megabytes(count, name):
    calls.append(name)
    return np.zeros(count << 20, dtype=np.uint8)


def until_released():
    started.set()
    for _ in track(range(30_000)):
        sum(range(100_000))  # only work counts against a job, not waiting
        if released.is_set():
            return "released"
    return "gave up"


def test_a_class_that_opens_one_link_pays_for_it_once():
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: compute(square, 3), range(8))) == {9}
    assert compute(square, 4) == 16
    assert calls == [3, 4]


def test_the_cache_forgets_its_oldest_results_first():
    for name in range(40):
        compute(megabytes, 2, name)
    compute(megabytes, 2, 39)
    compute(megabytes, 2, 0)
    assert calls == [*range(40), 0]
    assert sum(result.nbytes for result, _ in module._results.values()) <= module.CACHE_BYTES


def test_a_long_experiment_lets_a_short_one_through():
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(compute, until_released)
        assert started.wait(30)
        assert compute(square, 5) == 25
        released.set()
        assert long.result() == "released"


def slowed_by_others():
    started.set()
    for _ in track(range(5)):
        time.sleep(module.SHORT_JOB)
    calls.append("slowed")


def test_a_short_job_keeps_its_turn_on_a_busy_server():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(compute, slowed_by_others)
        assert started.wait(30)
        compute(square, 5)
    assert calls == ["slowed", 5]


def test_an_interrupted_experiment_shows_progress_frees_the_gate_and_is_not_kept(bar):
    bar.progress.side_effect = InterruptedError  # as Streamlit does once the user has moved on
    with pytest.raises(InterruptedError):
        compute(until_released)
    assert 0 < bar.progress.call_args.args[0] < 1
    released.set()
    assert compute(until_released) == "released"


def test_one_users_work_is_not_kept():
    assert [compute_once(lambda: square(2)) for _ in range(2)] == [4, 4]
    assert calls == [2, 2]


def test_a_function_with_hidden_inputs_is_refused():
    hidden = 1
    with pytest.raises(TypeError, match="hidden inputs"):
        compute(lambda: hidden)

import threading
import time

import pytest

from ensembles.ui.gate import Gate


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_short_jobs_go_longest_wait_first_and_before_long_ones():
    gate, order, threads = Gate(), [], []

    def job(name, since):
        gate.enter(background=name == "long", since=since, while_waiting=lambda: None)
        order.append(name)
        gate.leave()

    gate.enter(background=False, since=0, while_waiting=lambda: None)
    for arrival in {"long": 0, "first": 2, "second": 2, "moved again": 1}.items():
        threads.append(threading.Thread(target=job, args=arrival))
        threads[-1].start()
        wait_until(lambda: gate.waiting == len(threads))
    assert order == []
    gate.leave()
    for thread in threads:
        thread.join(30)
    assert order == ["moved again", "first", "second", "long"]


def test_a_waiter_that_is_no_longer_wanted_gives_up_its_place():
    def superseded():
        raise InterruptedError

    gate = Gate()
    gate.enter(background=False, since=0, while_waiting=superseded)
    with pytest.raises(InterruptedError):
        gate.enter(background=False, since=0, while_waiting=superseded)
    assert gate.waiting == 0
    gate.leave()
    gate.enter(background=False, since=0, while_waiting=superseded)  # raises if it stayed shut

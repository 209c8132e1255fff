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
        turn = gate.enter(since=since, while_waiting=lambda: None, background=name == "long")
        order.append(name)
        gate.leave(turn)

    held = gate.enter(since=0, while_waiting=lambda: None)
    for arrival in {"long": 0, "first": 2, "second": 2, "moved again": 1}.items():
        threads.append(threading.Thread(target=job, args=arrival))
        threads[-1].start()
        wait_until(lambda: gate.waiting == len(threads))
    assert order == []
    gate.leave(held)
    for thread in threads:
        thread.join(30)
    assert order == ["moved again", "first", "second", "long"]


def superseded():
    raise InterruptedError


def test_as_many_go_in_as_there_are_places():
    gate = Gate(places=2)
    for _ in range(2):
        gate.enter(since=0, while_waiting=superseded)
    with pytest.raises(InterruptedError):
        gate.enter(since=0, while_waiting=superseded)


def test_one_who_outstays_the_lease_blocks_nobody():
    gate, polls = Gate(lease=0.1), iter(range(40))
    gate.enter(since=0, while_waiting=superseded)
    assert gate.enter(since=0, while_waiting=polls.__next__).is_set()  # raises when polls run out


def test_a_waiter_that_is_no_longer_wanted_gives_up_its_place():
    gate = Gate()
    held = gate.enter(since=0, while_waiting=superseded)
    with pytest.raises(InterruptedError):
        gate.enter(since=0, while_waiting=superseded)
    assert gate.waiting == 0
    gate.leave(held)
    gate.enter(since=0, while_waiting=superseded)  # raises if it stayed shut

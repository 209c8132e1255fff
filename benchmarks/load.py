"""A whole class on loopback: `make load`, or `make load ARGS="class overload"` for some of it."""

import asyncio
import itertools
import random
import sys
import time
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from benchmarks.harness import Row, Server, haproxy, megabytes, processor_seconds, report, serve
from benchmarks.student import Student, student

PAUSE = (2.0, 4.0)  # seconds between a student's moves
LESSON = 60  # seconds
# The comparison with every setting at its end, which takes all the time that a page may.
LONGEST = (
    "/compare?tab=methods&dataset=spirals&size=9999&members=9999&repeats=99&folds=99&seed={seed}"
)

_seeds = itertools.count(1)


@dataclass
class Class:
    """What a class went through."""

    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)  # megabytes, once a second
    cookies: list[str] = field(default_factory=list)
    answers: int = 0
    last_move: float = 0.0

    @property
    def p95(self) -> float:
        return 1000 * float(np.percentile(self.waits, 95))

    def __str__(self) -> str:
        return (
            f"p50 {1000 * np.median(self.waits):.0f} ms, p95 {self.p95:.0f} ms over"
            f" {len(self.waits)} moves, {len(self.errors)} errors, {max(self.memory):.0f} MB"
        ) + "".join(f" ({error})" for error in self.errors[:1])

    async def attend(self, url: str, until: float) -> None:
        """One student, who moves on their own clock whether or not the last move was answered."""
        seed = next(_seeds)
        rng = random.Random(seed)
        await asyncio.sleep(rng.uniform(0, PAUSE[1]))
        try:
            async with student(url) as one:
                await one.open(f"/?seed={seed}")
                await one.answered()
                while time.monotonic() + (pause := rng.uniform(*PAUSE)) < until:
                    await asyncio.sleep(pause)
                    await one.set_noise(round(rng.uniform(0.05, 0.6), 5))  # never in the cache
                    self.last_move = time.monotonic()
                await one.answered()
                self._hear(one)
        except Exception as error:
            self.errors.append(repr(error))

    def _hear(self, one: Student) -> None:
        self.waits += [wait for _, wait in one.waits[1:]]
        self.answers += one.answers - 1
        self.errors += one.errors
        self.cookies.append(one.cookie)

    async def watch(self, seats: Iterable[Coroutine[Any, Any, None]], *servers: Server) -> None:
        everyone = asyncio.gather(*seats)
        while not everyone.done():
            self.memory.append(megabytes(*servers))
            await asyncio.wait([everyone], timeout=1)


async def _lesson(size: int, door: Server, *servers: Server) -> Class:
    group, until = Class(), time.monotonic() + LESSON
    await group.watch((group.attend(door.url, until) for _ in range(size)), *servers or [door])
    return group


async def one_class() -> Row:
    with serve() as server:
        group = await _lesson(60, server)
    met = group.p95 <= 500 and not group.errors and max(group.memory) < 1000
    return Row("60 students", str(group), "p95 within 500 ms, no error, under 1 GB", met)


async def capacity() -> Row:
    """The class grows until its answers come too late."""
    measured = "fewer than 10 students"
    with serve() as server:
        for size in (10, 15, 20, 30, 40, 50, 60, 80, 100):
            before = processor_seconds(server)
            group = await _lesson(size, server)
            if group.p95 > 500 or group.errors:
                measured += f". With {size}: {group}"
                break
            cost = 1000 * (processor_seconds(server) - before) / (group.answers + size)
            measured = f"{size} students: {group}; {cost:.0f} ms of processor time a move"
    return Row("The largest class with p95 within 500 ms", measured)


async def beside_an_experiment() -> Row:
    with serve() as server:
        async with student(server.url) as researcher:
            lesson = asyncio.create_task(_lesson(30, server))
            while not lesson.done():
                await researcher.open(LONGEST.format(seed=next(_seeds)))
                await researcher.answered(timeout=600)
            group = lesson.result()
            group.errors += researcher.errors
    runs = [wait for _, wait in researcher.waits]
    measured = f"{group}; the experiment ran {len(runs)} times, {np.median(runs):.0f} s each"
    met = group.p95 <= 500 and not group.errors
    return Row("30 students beside the longest experiment", measured, "p95 within 500 ms", met)


async def overload() -> Row:
    with serve() as server:
        group = await _lesson(150, server)
        async with student(server.url) as latecomer:
            for _ in range(100):
                await latecomer.open(f"/?seed={next(_seeds)}")
                if await latecomer.answered() <= 0.5:
                    break
        recovery = time.monotonic() - group.last_move
    dropped = 1 - group.answers / len(group.waits)
    return Row(
        "150 students",
        f"{group}; {dropped:.0%} of moves dropped; prompt {recovery:.1f} s after the last",
        "superseded work dropped, under 1.5 GB, prompt within 10 s",
        # A server that kept up had nothing to drop.
        (dropped > 0 or max(group.waits) < PAUSE[0])
        and max(group.memory) < 1500
        and recovery <= 10
        and not group.errors,
    )


async def coming_and_going() -> Row:
    async def seat(number: int) -> None:
        rng = random.Random(number)
        while time.monotonic() < end - 10:
            await group.attend(server.url, min(end, time.monotonic() + rng.uniform(30, 90)))

    with serve() as server:
        group, end = Class(), time.monotonic() + 600
        await group.watch(map(seat, range(30)), server)
    fifths = [float(np.mean(part)) for part in np.array_split(group.memory, 5)]
    trend = ", ".join(f"{mean:.0f}" for mean in fifths)
    return Row(
        "30 students for 10 minutes, coming and going",
        f"{group}; {len(group.cookies)} visits; MB in each 2 minutes: {trend}",
        "memory levels off: within 3% over the last 6 minutes",
        fifths[-1] <= 1.03 * fifths[-3] and not group.errors,
    )


async def two_processes() -> Row:
    with serve() as one, serve() as two, haproxy(one, two) as proxy:
        group = await _lesson(100, proxy, one, two)
    measured = f"{group}; {group.cookies.count('LAB=one')} on the first"
    met = group.p95 <= 1000 and not group.errors
    return Row("100 students, two processes behind HAProxy", measured, "p95 within 1 s", met)


SCENARIOS: dict[str, Callable[[], Coroutine[Any, Any, Row]]] = {
    "class": one_class,
    "capacity": capacity,
    "experiment": beside_an_experiment,
    "overload": overload,
    "soak": coming_and_going,
    "proxy": two_processes,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SCENARIOS):
        sys.exit(f"There is no load {unknown.pop()!r}. Choose from: {', '.join(SCENARIOS)}.")
    report("load", (asyncio.run(SCENARIOS[name]()) for name in names or SCENARIOS))


if __name__ == "__main__":
    main(sys.argv[1:])

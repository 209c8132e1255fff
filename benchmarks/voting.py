"""How quickly the voting lesson's charts follow a drag."""

from collections.abc import Iterator

from benchmarks.dragging import drag
from benchmarks.harness import Row, chromium, serve

TARGET_MS = 50
DRAGS = {
    "ensemble size": ("tab=voters", "Ensemble size"),
    "error rate, 101 voters": ("tab=voters&members=101", "Error rate"),
    "correlation": ("tab=correlation", "Correlation"),
}


def measure() -> Iterator[Row]:
    with serve() as server, chromium() as browser:
        for name, (query, slider) in DRAGS.items():
            url = f"{server.url}/voting?{query}"
            yield drag(browser, url, slider, f"Drag the voting page's {name}", TARGET_MS)

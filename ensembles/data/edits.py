"""Points added and removed by hand, and their spelling in a link."""

import base64
import binascii
from dataclasses import dataclass

import numpy as np

MAX_ADDED = 600  # about 10 kB of address; servers and proxies refuse much longer ones
MAX_ROWS = 1 << 13

_VERSION = "1"
_LARGEST = 1e30


@dataclass(frozen=True)
class Edits:
    """`added` holds (x, y, label) in the picture's coordinates; `removed`, rows of the base set."""

    added: tuple[tuple[float, float, float], ...] = ()
    removed: tuple[int, ...] = ()


def _spell(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _read(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


@dataclass(frozen=True)
class EditsSetting:
    """`1.<added>.<removed>` in base 64: little-endian float32 triples, and a bit for each row."""

    name: str = "edits"
    default: Edits = Edits()

    def encode(self, value: Edits) -> str:
        if value == Edits():
            return ""
        added = np.array(value.added[:MAX_ADDED], dtype="<f4")
        removed = np.packbits(np.isin(np.arange(MAX_ROWS), value.removed)).tobytes().rstrip(b"\0")
        return f"{_VERSION}.{_spell(added.tobytes())}.{_spell(removed)}"

    def decode(self, text: str) -> Edits:
        try:
            version, points, rows = text.split(".")
            added = np.frombuffer(_read(points), dtype="<f4").reshape(-1, 3)[:MAX_ADDED]
            removed = np.unpackbits(np.frombuffer(_read(rows), dtype=np.uint8)[: MAX_ROWS // 8])
        except (ValueError, binascii.Error):
            return self.default
        if version != _VERSION or not (np.abs(added) < _LARGEST).all():
            return self.default
        return Edits(
            tuple((x, y, label) for x, y, label in added.tolist()),
            tuple(np.flatnonzero(removed).tolist()),
        )

"""On a busy server, a run waits before it draws anything.

Drawing the controls costs about as much as a fit. If every run did that before it queued, runs that
a later move replaces would use up the processor, and hardly any would finish.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ensembles.ui.gate import Gate

_WAITING_SINCE = "waiting since"

# One run can draw while another is in compiled code. The lease keeps a slow page from blocking.
_gate = Gate(places=2, lease=0.5)


@contextmanager
def admitted() -> Iterator[None]:
    """A run that replaces an unfinished one inherits its place in the queue."""
    since = st.session_state.setdefault(_WAITING_SINCE, time.monotonic())
    # Streamlit stops a replaced run when it next reads the session's state.
    turn = _gate.enter(since=since, while_waiting=lambda: st.session_state.get(_WAITING_SINCE))
    try:
        yield
        st.session_state.pop(_WAITING_SINCE, None)
    finally:
        _gate.leave(turn)

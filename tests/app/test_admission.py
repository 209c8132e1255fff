from unittest.mock import Mock

import pytest

from ensembles.ui import admission


def test_a_user_who_moves_again_before_the_answer_keeps_their_place(monkeypatch):
    gate = Mock()
    monkeypatch.setattr(admission, "_gate", gate)
    monkeypatch.setattr(admission, "time", Mock(monotonic=iter([1, 2, 3]).__next__))
    monkeypatch.setattr(admission.st, "session_state", {})
    with pytest.raises(InterruptedError), admission.admitted():
        raise InterruptedError
    for _ in range(2):
        with admission.admitted():
            pass
    assert [call.kwargs["since"] for call in gate.enter.call_args_list] == [1, 1, 3]
    assert gate.leave.call_count == 3

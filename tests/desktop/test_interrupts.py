import signal
from types import SimpleNamespace

import pytest

from screenbot.desktop.live import LiveDesktop


def test_a_stop_during_the_release_waits_for_it():
    done = []

    def release(button):
        signal.raise_signal(signal.SIGINT)
        done.append("up")

    gui = SimpleNamespace(mouseDown=lambda button: done.append("down"), mouseUp=release)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    try:
        with pytest.raises(KeyboardInterrupt):
            LiveDesktop.click(SimpleNamespace(_gui=gui, _button="left"), 0, lambda: None)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert done == ["down", "up"]

import signal
import sys
from types import SimpleNamespace

import pytest

from screenbot.desktop.interrupts import stop_signals, stops_held_back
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


@pytest.fixture
def on_hang_up():
    if not hasattr(signal, "SIGHUP"):
        pytest.skip("needs SIGHUP")
    usual = signal.getsignal(signal.SIGHUP)
    yield lambda handler: signal.signal(signal.SIGHUP, handler)
    signal.signal(signal.SIGHUP, usual)


def test_a_hang_up_waits_like_any_stop(on_hang_up):
    done = []
    on_hang_up(lambda *_: done.append("stop"))
    with stops_held_back():
        signal.raise_signal(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)
        done.append("up")
    assert done == ["up", "stop"]


def test_under_nohup_a_hang_up_does_not_take_the_place_of_a_real_stop(on_hang_up):
    heard = []
    on_hang_up(signal.SIG_IGN)
    usual = signal.signal(signal.SIGTERM, lambda number, _: heard.append(number))
    try:
        with stops_held_back():
            signal.raise_signal(signal.SIGHUP)
            signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert (heard, signal.getsignal(signal.SIGHUP)) == ([signal.SIGTERM], signal.SIG_IGN)


def test_windows_has_no_hang_up(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delattr(signal, "SIGHUP", raising=False)
    assert stop_signals() == [signal.SIGINT, signal.SIGTERM]

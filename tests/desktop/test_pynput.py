"""The listener of Windows and macOS, against a stand-in for pynput."""

import sys
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import pytest

from screenbot.desktop import listener
from screenbot.desktop.base import UserClick, UserKey, UserScroll
from screenbot.geometry import Point


@pytest.fixture
def listening(monkeypatch):
    @contextmanager
    def listen(platform):
        user = SimpleNamespace()

        class Listener(nullcontext):
            def __init__(self, **handlers):
                super().__init__()
                vars(user).update(handlers)

            def canonical(self, key):
                return key and SimpleNamespace(char={"\x12": "r"}.get(key.char, key.char.lower()))

        device = SimpleNamespace(Listener=Listener)
        monkeypatch.setitem(sys.modules, "pynput", SimpleNamespace(keyboard=device, mouse=device))
        monkeypatch.setattr(listener, "sys", SimpleNamespace(platform=platform))
        with listener.open_listener() as heard:
            yield user, heard

    return listen


def press(user, *names):
    keys = [name and SimpleNamespace(**{"char" if len(name) == 1 else "name": name}) for name in names]
    for key in keys:
        user.on_press(key)
    for key in keys:
        user.on_release(key)


@pytest.mark.parametrize(
    ("platform", "held", "names"),
    [
        ("win32", ["shift_r", "A"], ["shift+a"]),
        ("win32", ["shift", "ctrl_l", "\x12"], ["ctrl+shift+r"]),
        ("win32", ["alt_l", "left"], ["alt+left"]),
        ("darwin", ["cmd", "r"], ["command+r"]),
        ("win32", ["+", "é", "caps_lock", None], []),
    ],
)
def test_keys_are_named_with_the_modifiers_held(listening, platform, held, names):
    with listening(platform) as (user, heard):
        press(user, *held)
        press(user, "tab")
        assert heard.poll() == [UserKey(name) for name in (*names, "tab")]


@pytest.mark.parametrize(
    ("platform", "ups", "notches"), [("win32", [-1, 0, 2], [1, -2]), ("darwin", [-1, -1, -5, 4], [2, -1])]
)
def test_scrolls_are_counted_in_notches_down(listening, platform, ups, notches):
    with listening(platform) as (user, heard):
        for up in ups:
            user.on_scroll(10.2, 20, 0, up)
        for button in ("left", "right"):
            user.on_click(3, 4, SimpleNamespace(name=button), True)
        assert heard.poll() == [*(UserScroll(Point(10, 20), count) for count in notches), UserClick(Point(3, 4))]

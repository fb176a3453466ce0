"""The Windows backend, against a stand-in for user32, kernel32 and dwmapi."""

import ctypes
import sys
import tempfile
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import Mock

import mss
import pytest

from screenbot.desktop import live
from screenbot.desktop.base import Cursor, Window
from screenbot.desktop.win32 import Win32Windows
from screenbot.errors import DesktopError
from screenbot.geometry import Rect

TRANSPARENT, TOOL_WINDOW, LAYERED = 0x20, 0x80, 0x80000
HIGH = 1 << 40  # handles need not fit 32 bits
BORDER, CAPTION = 8, 31
FRAME = Rect(100, 50, 416, 339)


@dataclass
class Native:
    title: str
    process: int = 7
    frame: Rect = FRAME
    owned_by: int = 0
    style: int = 0
    visible: bool = True
    minimised: bool = False
    cloaked: bool = False


class FakeApi:
    """Serves as all three libraries. `stack` maps handles to windows, topmost first."""

    def __init__(self) -> None:
        self.stack: dict[int, Native] = {}
        self.foreground = 0
        self.metrics = {23: 0}
        self.cursor, self.cursor_flags = 0, 1
        self.programs: dict[int, str] = {}
        self.open_handles: list[int] = []

    def __getattr__(self, name: str) -> Any:
        return {
            "EnumWindows": lambda collect, extra: all(collect(handle, extra) for handle in self.stack),
            "IsWindow": lambda handle: handle in self.stack,
            "IsWindowVisible": lambda handle: self.stack[handle].visible,
            "IsIconic": lambda handle: self.stack[handle].minimised,
            "GetWindow": lambda handle, relation: {4: self.stack[handle].owned_by}[relation],
            "GetWindowLongW": lambda handle, index: {-20: self.stack[handle].style}[index],
            "GetWindowTextW": lambda handle, text, _: setattr(text, "value", self.stack[handle].title),
            "GetWindowRect": lambda handle, out: self._fill(out, self.stack[handle].frame),
            "GetClientRect": lambda handle, out: self._fill(out, self._client(handle)._replace(x=0, y=0)),
            "ClientToScreen": self._to_screen,
            "GetWindowThreadProcessId": self._process,
            "DwmGetWindowAttribute": self._attribute,
            "GetForegroundWindow": lambda: self.foreground,
            "SetForegroundWindow": lambda handle: setattr(self, "foreground", handle),
            "ShowWindowAsync": lambda handle, command: setattr(self.stack[handle], "minimised", command != 9),
            "GetSystemMetrics": self.metrics.get,
            "LoadCursorW": lambda module, number: None if module else HIGH + number,
            "GetCursorInfo": lambda out: self._cursor_info(out._obj),
            "OpenProcess": lambda _access, _inherit, process: self._open(process),
            "QueryFullProcessImageNameW": lambda handle, _, out, _size: setattr(out, "value", self.programs[handle]),
            "CloseHandle": lambda handle: self.open_handles.remove(handle),
        }[name]

    def _cursor_info(self, info: Any) -> bool:
        info.handle, info.flags = HIGH + self.cursor, self.cursor_flags
        return info.size == ctypes.sizeof(info)

    def _open(self, process: int) -> int | None:
        if process not in self.programs:
            return None
        self.open_handles.append(process)
        return process

    def _client(self, handle: int) -> Rect:
        frame = self.stack[handle].frame
        return Rect.between(frame.x + BORDER, frame.y + CAPTION, frame.right - BORDER, frame.bottom - BORDER)

    def _fill(self, out: Any, rect: Rect) -> None:
        out._obj.left, out._obj.top, out._obj.right, out._obj.bottom = rect.x, rect.y, rect.right, rect.bottom

    def _to_screen(self, handle: int, out: Any) -> None:
        out._obj.x, out._obj.y = self._client(handle).corner

    def _process(self, handle: int, out: Any) -> None:
        if handle in self.stack:
            out._obj.value = self.stack[handle].process

    def _attribute(self, handle: int, attribute: int, out: Any, _: int) -> None:
        out._obj.value = {14: self.stack[handle].cloaked}[attribute]


@pytest.fixture
def api(monkeypatch: pytest.MonkeyPatch) -> FakeApi:
    api = FakeApi()
    monkeypatch.setattr(ctypes, "WinDLL", {"user32": api, "kernel32": api, "dwmapi": api}.get, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    return api


def test_windows_are_listed_bottom_first_with_their_owners(api: FakeApi) -> None:
    api.stack = {2: Native("editor", process=9), 3: Native("Game over"), 1: Native("井字棋")}
    listed = [(window.id, window.title, window.owner) for window in Win32Windows().windows()]
    assert listed == [(1, "井字棋", 7), (3, "Game over", 7), (2, "editor", 9)]


def test_a_window_on_a_monitor_left_of_and_above_the_primary(api: FakeApi) -> None:
    frame = Rect(-1500, -400, 416, 339)
    api.stack = {1: Native("game", frame=frame)}
    assert Win32Windows().windows() == [Window(1, "game", Rect(-1492, -369, 400, 300), frame, 7)]


def test_dialogs_and_menus_are_popups(api: FakeApi) -> None:
    api.stack = {3: Native("menu", style=TOOL_WINDOW), 2: Native("dialog", owned_by=1), 1: Native("game")}
    assert [window.title for window in Win32Windows().windows() if window.is_popup] == ["dialog", "menu"]


@pytest.mark.parametrize(
    ("other", "is_listed"),
    [
        (Native("hidden", visible=False), False),
        (Native("sizeless", frame=Rect(0, 0, 0, 0)), False),
        (Native("overlay", style=LAYERED | TRANSPARENT), False),
        (Native("translucent", style=LAYERED), True),
        (Native("painted last", style=TRANSPARENT), True),
    ],
)
def test_only_windows_that_take_clicks_are_listed(api: FakeApi, other: Native, is_listed: bool) -> None:
    api.stack = {2: other, 1: Native("game")}
    assert [window.id for window in Win32Windows().windows()] == ([1, 2] if is_listed else [1])


@pytest.mark.parametrize(
    ("later", "exists"),
    [
        pytest.param({1: Native("game", minimised=True)}, True, id="minimised"),
        pytest.param({1: Native("game", cloaked=True)}, True, id="on another desktop"),
        pytest.param({}, False, id="closed"),
        pytest.param({1: Native("editor", process=9, minimised=True)}, False, id="handle reused"),
    ],
)
def test_a_window_out_of_sight_exists_until_closed(api: FakeApi, later: dict[int, Native], exists: bool) -> None:
    api.stack, native = {1: Native("game")}, Win32Windows()
    [game] = native.windows()
    api.stack = later
    assert native.windows() == []
    assert native.exists(game) is exists


def test_activating_restores_a_minimised_window_and_focuses_it(api: FakeApi) -> None:
    api.stack, native = {1: Native("game")}, Win32Windows()
    [game] = native.windows()
    api.stack[1].minimised = True
    assert native.focused() is None
    native.activate(game)
    assert (native.windows(), native.focused()) == ([game], 7)


@pytest.mark.parametrize("swapped", [False, True])
def test_left_handed_buttons_are_noticed(api: FakeApi, swapped: bool) -> None:
    api.metrics[23] = int(swapped)
    assert Win32Windows().swaps_buttons() is swapped


@pytest.mark.parametrize(
    ("stock", "is_showing", "shape"),
    [
        (32512, True, Cursor.ARROW),
        (32649, True, Cursor.HAND),
        (32513, True, Cursor.TEXT),
        pytest.param(32514, True, Cursor.UNKNOWN, id="busy"),
        pytest.param(32649, False, Cursor.UNKNOWN, id="hidden"),
    ],
)
def test_the_cursor_is_compared_with_the_stock_ones(api: FakeApi, stock: int, is_showing: bool, shape: Cursor) -> None:
    api.cursor, api.cursor_flags = stock, is_showing
    assert Win32Windows().cursor() is shape


def test_a_browser_is_known_by_its_executable(api: FakeApi) -> None:
    api.stack = {1: Native("page", process=1), 2: Native("Google Chrome", process=2), 3: Native("denied", process=3)}
    api.programs = {1: r"C:\Program Files\Microsoft\Edge\msedge.exe", 2: r"C:\chrome\game.exe"}
    assert [window.title for window in Win32Windows().windows() if window.is_browser] == ["page"]
    assert api.open_handles == []


@pytest.mark.usefixtures("started")
def test_a_notch_down_is_a_whole_wheel_delta() -> None:
    gui = Mock()
    live.LiveDesktop(Mock(), gui, Win32Windows()).scroll(2)
    gui.scroll.assert_called_once_with(-240)


@pytest.fixture
def started(api: FakeApi, monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> list[str]:
    """Makes `open_desktop` take its Windows path, and lists the libraries as they start."""
    order: list[str] = []

    def construct() -> SimpleNamespace:
        order.append("mss")
        monitor = {"left": -1920, "top": -200, "width": 1920, "height": 1080}
        primary = monitor | {"left": 0, "top": 0}
        return SimpleNamespace(close=lambda: None, monitors=[monitor | {"width": 3840}, primary, monitor])

    loader: Any = SimpleNamespace(create_module=lambda _: None, exec_module=lambda _: order.append("pyautogui"))
    finder = SimpleNamespace(find_spec=lambda name, *_: ModuleSpec(name, loader) if name == "pyautogui" else None)
    monkeypatch.setattr(sys, "meta_path", [finder, *sys.meta_path])
    for name in ("pyautogui", "mouseinfo"):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))  # so that what the test imports is undone
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(mss, "MSS", construct)
    monkeypatch.setattr(live, "sys", SimpleNamespace(platform="win32", modules=sys.modules))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return order


def test_mss_settles_the_display_scale_before_pyautogui_is_imported(started: list[str]) -> None:
    with live.open_desktop():
        assert started == ["mss", "pyautogui"]


@pytest.mark.usefixtures("started")
def test_monitors_keep_their_negative_coordinates() -> None:
    with live.open_desktop() as desktop:
        assert desktop.monitors() == [Rect(0, 0, 1920, 1080), Rect(-1920, -200, 1920, 1080)]


@pytest.mark.usefixtures("started")
def test_a_second_bot_is_refused() -> None:
    with live.open_desktop(), pytest.raises(DesktopError, match="another screenbot"), live.open_desktop():
        pass

"""The macOS backend, against stand-ins for Quartz, AppKit and the permission checks."""

import ctypes
import io
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import Mock

import numpy as np
import PIL.Image
import PIL.ImageDraw
import pytest
from mss.screenshot import ScreenShot

from screenbot.desktop import live
from screenbot.desktop.base import Cursor, Window
from screenbot.geometry import Rect

ON_SCREEN_ONLY, IGNORING_OTHER_APPS = 1, 2
FLOATING, MODAL, DOCK, MENU_BAR, MENU = 3, 8, 20, 24, 101
AREA = Rect(100, 50, 400, 300)


def entry(number: int, *, owner: int = 7, layer: int = 0, area: Rect = AREA, **extra: object) -> dict[str, object]:
    return {
        "kCGWindowNumber": number,
        "kCGWindowOwnerPID": owner,
        "kCGWindowLayer": layer,
        "kCGWindowAlpha": 1.0,
        "kCGWindowIsOnscreen": True,
        "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, area), strict=True)),
    } | extra


class Mac:
    """The backend on a made-up desktop, whose `stack` has the topmost window first."""

    def __init__(self, monkeypatch: pytest.MonkeyPatch) -> None:
        self.stack: list[dict[str, object]] | None = []
        self.programs: dict[int, Mock] = {}
        self.cursor: Mock | None = None
        quartz = SimpleNamespace(
            kCGWindowListOptionAll=0,
            kCGWindowListOptionOnScreenOnly=ON_SCREEN_ONLY,
            kCGWindowListExcludeDesktopElements=16,
            kCGNullWindowID=0,
            CGWindowListCopyWindowInfo=self._list,
        )
        appkit = SimpleNamespace(
            NSApplicationActivateIgnoringOtherApps=IGNORING_OTHER_APPS,
            NSCursor=SimpleNamespace(currentSystemCursor=lambda: self.cursor),
            NSRunningApplication=SimpleNamespace(runningApplicationWithProcessIdentifier_=self.programs.get),
        )
        monkeypatch.setitem(sys.modules, "Quartz", quartz)
        monkeypatch.setitem(sys.modules, "AppKit", appkit)
        # An import would be cached, and keep these stand-ins for later tests.
        module = runpy.run_path(str(Path(live.__file__).with_name("macos.py")))
        self.native, self.missing_permissions = module["MacWindows"](), module["missing_permissions"]

    def _list(self, options: int, _: int) -> list[dict[str, object]] | None:
        return self.stack and [item for item in self.stack if item["kCGWindowIsOnscreen"] or ~options & ON_SCREEN_ONLY]


@pytest.fixture
def mac(monkeypatch: pytest.MonkeyPatch) -> Mac:
    return Mac(monkeypatch)


def test_windows_are_listed_bottom_first_with_their_owners(mac: Mac) -> None:
    mac.stack = [entry(2, owner=9), entry(3, kCGWindowName="Game over"), entry(1, kCGWindowName="井字棋")]
    listed = [(window.id, window.title, window.owner) for window in mac.native.windows()]
    assert listed == [(1, "井字棋", 7), (3, "Game over", 7), (2, "", 9)]


def test_a_window_on_a_monitor_left_of_and_above_the_primary(mac: Mac) -> None:
    area = Rect(-1500, -400, 400, 300)
    mac.stack = [entry(1, area=area)]
    assert mac.native.windows() == [Window(1, "", area, area, 7)]


def test_menus_and_panels_are_popups_and_what_is_unseen_is_left_out(mac: Mac) -> None:
    mac.stack = [entry(layer, layer=layer) for layer in (MENU, MENU_BAR, DOCK, MODAL, FLOATING)]
    mac.stack += [entry(2, kCGWindowAlpha=0.0), entry(1), entry(4, layer=-1)]
    listed = [(window.id, window.is_popup) for window in mac.native.windows()]
    assert listed == [(1, False), (FLOATING, True), (MODAL, True), (MENU, True)]


@pytest.mark.parametrize(
    ("later", "exists"),
    [
        pytest.param([entry(1, kCGWindowIsOnscreen=False)], True, id="minimised or on another desktop"),
        pytest.param([entry(2, kCGWindowIsOnscreen=False)], False, id="closed while its program runs on"),
        pytest.param(None, False, id="no session"),
    ],
)
def test_a_window_out_of_sight_exists_until_closed(
    mac: Mac, later: list[dict[str, object]] | None, exists: bool
) -> None:
    mac.stack = [entry(1)]
    [game] = mac.native.windows()
    mac.stack = later
    assert (mac.native.windows(), mac.native.focused()) == ([], None)
    assert mac.native.exists(game) is exists


@pytest.mark.parametrize(("layer", "focused"), [(0, 9), (MODAL, 9), (MENU, 9), (FLOATING, 7), (MENU_BAR, 7)])
def test_the_keyboard_is_with_the_topmost_window_that_takes_keys(mac: Mac, layer: int, focused: int) -> None:
    mac.stack = [entry(2, owner=9, layer=layer), entry(1)]
    assert mac.native.focused() == focused


def test_activating_reaches_the_owner_unless_it_has_quit(mac: Mac) -> None:
    mac.programs[7] = Mock()
    for owner in (7, 9):
        mac.native.activate(Window(1, "game", AREA, AREA, owner))
    mac.programs[7].activateWithOptions_.assert_called_once_with(IGNORING_OTHER_APPS)


@pytest.mark.parametrize(
    ("may_record", "may_click", "missing"),
    [
        (True, True, []),
        (False, True, ["Screen Recording"]),
        (True, False, ["Accessibility"]),
        (False, False, ["Screen Recording", "Accessibility"]),
        pytest.param(None, True, [], id="too old to ask about recording"),
    ],
)
def test_missing_permissions_are_named(
    mac: Mac, monkeypatch: pytest.MonkeyPatch, may_record: bool | None, may_click: bool, missing: list[str]
) -> None:
    services = SimpleNamespace(AXIsProcessTrusted=lambda: may_click)
    if may_record is not None:
        services.CGPreflightScreenCaptureAccess = lambda: may_record
    monkeypatch.setattr(ctypes, "CDLL", lambda _: services)
    assert mac.missing_permissions() == missing


@pytest.mark.parametrize("scale", [1, 2])
def test_a_grab_has_one_pixel_for_each_point(mac: Mac, scale: int) -> None:
    points = np.arange(4 * 6 * 4, dtype=np.uint8).reshape(4, 6, 4)
    pixels = points.repeat(scale, axis=0).repeat(scale, axis=1)
    region = {"left": -300, "top": -20, "width": 6, "height": 4}
    screen: Any = Mock()
    screen.grab.return_value = ScreenShot.from_size(bytearray(pixels.tobytes()), 6 * scale, 4 * scale)
    image = live.LiveDesktop(screen, None, mac.native).grab(Rect(-300, -20, 6, 4))
    screen.grab.assert_called_once_with(region)
    assert image.tolist() == points[:, :, :3].tolist()


def test_a_browser_is_known_by_its_owners_name(mac: Mac) -> None:
    mac.stack = [entry(1, kCGWindowOwnerName="Safari"), entry(2, kCGWindowOwnerName="Python"), entry(3)]
    assert [window.id for window in mac.native.windows() if window.is_browser] == [1]


def test_the_cursor_is_known_by_its_retina_picture(mac: Mac) -> None:
    assert mac.native.cursor() is Cursor.UNKNOWN
    picture, tiff = PIL.Image.new("RGBA", (64, 64)), io.BytesIO()
    for finger_or_palm in ((24, 14, 30, 30), (16, 28, 46, 50)):
        PIL.ImageDraw.Draw(picture).rectangle(finger_or_palm, "white")
    picture.save(tiff, "TIFF")
    image = SimpleNamespace(TIFFRepresentation=tiff.getvalue, size=lambda: SimpleNamespace(width=32.0))
    mac.cursor = Mock(image=lambda: image, hotSpot=lambda: SimpleNamespace(x=13.0, y=8.0))
    assert mac.native.cursor() is Cursor.HAND


def test_a_notch_up_is_three_lines(mac: Mac, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(live, "sys", SimpleNamespace(platform="darwin"))
    gui = Mock()
    live.LiveDesktop(Mock(), gui, mac.native).scroll(-2)
    gui.scroll.assert_called_once_with(6)

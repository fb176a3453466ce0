"""The windows of a macOS desktop, through the PyObjC that pyautogui installs."""

import ctypes
import io
from typing import Any

import AppKit
import numpy as np
import PIL.Image
import Quartz

from screenbot.desktop.base import Cursor, Window
from screenbot.desktop.browsers import is_browser
from screenbot.desktop.cursor_shapes import cursor_pictured
from screenbot.geometry import Point, Rect

NORMAL_LAYER = 0
MODAL_LAYER = 8
DOCK_LAYER = 20  # from here up are the Dock and the menu bar, whose windows span the screen unseen
MENU_LAYER = 101  # open menus, which lie above those and do take clicks
APPLICATION_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"


def missing_permissions() -> list[str]:
    """Without these macOS reports no error: captures show only the wallpaper, and clicks vanish. Never prompts."""
    services = ctypes.CDLL(APPLICATION_SERVICES)
    checks = {"Screen Recording": "CGPreflightScreenCaptureAccess", "Accessibility": "AXIsProcessTrusted"}
    return [permission for permission, check in checks.items() if not _is_granted(getattr(services, check, None))]


def _is_granted(check: Any) -> bool:
    if check is None:  # a macOS too old to be asked
        return True
    check.restype = ctypes.c_bool  # one byte; read as an int, a refusal could pass for a grant
    return bool(check())


class MacWindows:
    def close(self) -> None:
        """Nothing is held open."""

    def swaps_buttons(self) -> bool:
        return False  # posted events name the logical button

    def cursor(self) -> Cursor:
        """By its picture, since the stock cursors are there to compare with only in a program that has windows."""
        try:
            cursor = AppKit.NSCursor.currentSystemCursor()
            image, hot_spot = cursor.image(), cursor.hotSpot()
            picture = PIL.Image.open(io.BytesIO(bytes(image.TIFFRepresentation()))).convert("RGBA")
        except (AttributeError, TypeError, OSError):  # the call is deprecated, and any of these may give nothing
            return Cursor.UNKNOWN
        scale = picture.width / image.size().width
        return cursor_pictured(np.asarray(picture)[:, :, 3], Point(int(hot_spot.x * scale), int(hot_spot.y * scale)))

    def windows(self) -> list[Window]:
        return [_describe(entry) for entry in reversed(_shown())]

    def exists(self, window: Window) -> bool:
        """A program may keep a closed window for reuse, and that cannot be told from a minimised one."""
        return any(entry["kCGWindowNumber"] == window.id for entry in _listed(Quartz.kCGWindowListOptionAll))

    def activate(self, window: Window) -> None:
        program = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window.owner)
        if program is not None:
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def focused(self) -> int | None:
        # NSWorkspace's answer goes stale without a run loop. Floating panels stay on top whoever has the keyboard.
        takers = (entry for entry in _shown() if entry["kCGWindowLayer"] in (NORMAL_LAYER, MODAL_LAYER, MENU_LAYER))
        return next((int(entry["kCGWindowOwnerPID"]) for entry in takers), None)


def _listed(options: int) -> list[Any]:
    return list(Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or [])  # None with no GUI session


def _shown() -> list[Any]:
    """Topmost first."""
    return [
        entry
        for entry in _listed(Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements)
        if entry["kCGWindowLayer"] in (*range(NORMAL_LAYER, DOCK_LAYER), MENU_LAYER) and entry["kCGWindowAlpha"] > 0
    ]


def _describe(entry: Any) -> Window:
    area = Rect(*(int(entry["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))
    return Window(
        id=int(entry["kCGWindowNumber"]),
        title=str(entry.get("kCGWindowName") or ""),  # withheld without the Screen Recording permission
        area=area,  # the list does not say where the title bar ends
        frame=area,
        owner=int(entry["kCGWindowOwnerPID"]),
        is_popup=entry["kCGWindowLayer"] != NORMAL_LAYER,
        is_browser=is_browser(str(entry.get("kCGWindowOwnerName") or "")),
    )

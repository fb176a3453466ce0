"""The windows of a macOS desktop, through the PyObjC that pyautogui installs."""

import AppKit
import Quartz

from screenbot.desktop.base import Window
from screenbot.geometry import Rect

DOCK_LAYER = 20  # from here up are the Dock and the menu bar, whose windows span the screen unseen


class MacWindows:
    def close(self) -> None:
        """Nothing is held open."""

    def swaps_buttons(self) -> bool:
        return False  # posted events name the logical button

    def windows(self) -> list[Window]:
        wanted = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        found = []
        for entry in reversed(Quartz.CGWindowListCopyWindowInfo(wanted, Quartz.kCGNullWindowID)):
            layer = entry["kCGWindowLayer"]
            if 0 <= layer < DOCK_LAYER and entry["kCGWindowAlpha"] > 0:
                area = Rect(*(int(entry["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))
                title = str(entry.get("kCGWindowName") or "")
                found.append(Window(entry["kCGWindowNumber"], title, area, area, entry["kCGWindowOwnerPID"], layer > 0))
        return found

    def activate(self, window: Window) -> None:
        program = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window.owner)
        if program is not None:
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def focused(self) -> int | None:
        return next((window.owner for window in reversed(self.windows())), None)

"""The windows of a Windows desktop."""

import ctypes
from ctypes import wintypes
from typing import Any

from screenbot.desktop.base import Window
from screenbot.geometry import Rect

GW_OWNER = 4
GWL_EXSTYLE = -20
WS_EX_TRANSPARENT = 0x20  # overlays that clicks pass through
DWMWA_CLOAKED = 14  # suspended apps and other virtual desktops: "visible", yet not shown
SM_SWAPBUTTON = 23


class Win32Windows:
    def __init__(self) -> None:
        self._api: Any = ctypes  # its Windows half has no types on other platforms
        self._user = self._api.windll.user32

    def close(self) -> None:
        """Nothing is held open."""

    def swaps_buttons(self) -> bool:
        return bool(self._user.GetSystemMetrics(SM_SWAPBUTTON))

    def windows(self) -> list[Window]:
        handles: list[int] = []

        def collect(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        callback = self._api.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
        self._user.EnumWindows(callback(collect), 0)
        return [self._describe(handle) for handle in reversed(handles) if self._is_shown(handle)]

    def activate(self, window: Window) -> None:
        self._user.SetForegroundWindow(window.id)

    def focused(self) -> int | None:
        return self._process(self._user.GetForegroundWindow()) or None

    def _is_shown(self, handle: int) -> bool:
        if not self._user.IsWindowVisible(handle) or self._user.IsIconic(handle):
            return False
        cloaked = wintypes.DWORD()
        self._api.windll.dwmapi.DwmGetWindowAttribute(handle, DWMWA_CLOAKED, ctypes.byref(cloaked), 4)
        return not cloaked.value and not self._user.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TRANSPARENT

    def _describe(self, handle: int) -> Window:
        title = ctypes.create_unicode_buffer(512)
        outer, inner, corner = wintypes.RECT(), wintypes.RECT(), wintypes.POINT()
        self._user.GetWindowTextW(handle, title, len(title))
        self._user.GetWindowRect(handle, ctypes.byref(outer))
        self._user.GetClientRect(handle, ctypes.byref(inner))
        self._user.ClientToScreen(handle, ctypes.byref(corner))
        return Window(
            id=handle,
            title=title.value,
            area=Rect(corner.x, corner.y, inner.right, inner.bottom),
            frame=Rect.between(outer.left, outer.top, outer.right, outer.bottom),
            owner=self._process(handle),
            is_popup=bool(self._user.GetWindow(handle, GW_OWNER)),
        )

    def _process(self, handle: int) -> int:
        process = wintypes.DWORD()
        self._user.GetWindowThreadProcessId(handle, ctypes.byref(process))
        return process.value

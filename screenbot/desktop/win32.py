"""The windows of a Windows desktop."""

import ctypes
from ctypes import wintypes
from typing import Any

from screenbot.desktop.base import Window
from screenbot.geometry import Rect

GW_OWNER = 4
GWL_EXSTYLE = -20
WS_EX_TOOLWINDOW = 0x80  # menus and tooltips, which need not have an owner
CLICK_THROUGH = 0x80020  # WS_EX_LAYERED and WS_EX_TRANSPARENT; with only one of them a window still takes clicks
DWMWA_CLOAKED = 14  # suspended apps and other virtual desktops: "visible", yet not shown
SM_SWAPBUTTON = 23
SW_RESTORE = 9


class Win32Windows:
    def __init__(self) -> None:
        self._api: Any = ctypes  # its Windows half has no types on other platforms
        # Not `windll`: its functions are shared, and other libraries set their own argument types on them.
        self._user, self._dwm = self._api.WinDLL("user32"), self._api.WinDLL("dwmapi")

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
        found = (self._describe(handle) for handle in reversed(handles) if self._is_shown(handle))
        return [window for window in found if window.frame.area > 1]

    def exists(self, window: Window) -> bool:
        # The handle of a closed window can be given to another program's.
        return bool(self._user.IsWindow(window.id)) and self._process(window.id) == window.owner

    def activate(self, window: Window) -> None:
        if self._user.IsIconic(window.id):  # else it would get the keyboard and stay out of sight
            self._user.ShowWindowAsync(window.id, SW_RESTORE)
        self._user.SetForegroundWindow(window.id)

    def focused(self) -> int | None:
        return self._process(self._user.GetForegroundWindow()) or None

    def _is_shown(self, handle: int) -> bool:
        if not self._user.IsWindowVisible(handle) or self._user.IsIconic(handle):
            return False
        cloaked = wintypes.DWORD()
        self._dwm.DwmGetWindowAttribute(handle, DWMWA_CLOAKED, ctypes.byref(cloaked), 4)
        return not cloaked.value and not self._has_style(handle, CLICK_THROUGH)

    def _has_style(self, handle: int, bits: int) -> bool:
        return bool(self._user.GetWindowLongW(handle, GWL_EXSTYLE) & bits == bits)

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
            is_popup=bool(self._user.GetWindow(handle, GW_OWNER)) or self._has_style(handle, WS_EX_TOOLWINDOW),
        )

    def _process(self, handle: int) -> int:
        process = wintypes.DWORD()
        self._user.GetWindowThreadProcessId(handle, ctypes.byref(process))
        return process.value

"""The windows of a Windows desktop."""

import ctypes
from ctypes import wintypes
from pathlib import PureWindowsPath
from typing import Any

from screenbot.desktop.base import Cursor, Window
from screenbot.desktop.browsers import is_browser
from screenbot.geometry import Rect

GW_OWNER = 4
GWL_EXSTYLE = -20
WS_EX_TOOLWINDOW = 0x80  # menus and tooltips, which need not have an owner
CLICK_THROUGH = 0x80020  # WS_EX_LAYERED and WS_EX_TRANSPARENT; with only one of them a window still takes clicks
DWMWA_CLOAKED = 14  # suspended apps and other virtual desktops: "visible", yet not shown
SM_SWAPBUTTON = 23
SW_RESTORE = 9
CURSOR_SHOWING = 1
STOCK_CURSORS = {32512: Cursor.ARROW, 32649: Cursor.HAND, 32513: Cursor.TEXT}  # IDC_ARROW, IDC_HAND, IDC_IBEAM
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000  # granted for elevated programs too


class CursorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("flags", wintypes.DWORD),
        ("handle", wintypes.HANDLE),
        ("place", wintypes.POINT),
    )


def _declared(function: Any, result: Any, *arguments: Any) -> Any:
    """Undeclared, a 64-bit handle would be cut to an int."""
    function.restype, function.argtypes = result, arguments
    return function


class Win32Windows:
    def __init__(self) -> None:
        self._api: Any = ctypes  # its Windows half has no types on other platforms
        # Not `windll`: its functions are shared, and other libraries set their own argument types on them.
        self._user, self._dwm = self._api.WinDLL("user32"), self._api.WinDLL("dwmapi")
        kernel, handle, flag, number = self._api.WinDLL("kernel32"), wintypes.HANDLE, wintypes.BOOL, wintypes.DWORD
        self._cursor_info = _declared(self._user.GetCursorInfo, flag, ctypes.POINTER(CursorInfo))
        self._load_cursor = _declared(self._user.LoadCursorW, handle, wintypes.HINSTANCE, wintypes.LPVOID)
        self._open_process = _declared(kernel.OpenProcess, handle, number, flag, number)
        self._close_handle = _declared(kernel.CloseHandle, flag, handle)
        self._image_name = _declared(
            kernel.QueryFullProcessImageNameW, flag, handle, number, wintypes.LPWSTR, wintypes.LPDWORD
        )

    def close(self) -> None:
        """Nothing is held open."""

    def swaps_buttons(self) -> bool:
        return bool(self._user.GetSystemMetrics(SM_SWAPBUTTON))

    def cursor(self) -> Cursor:
        info = CursorInfo(size=ctypes.sizeof(CursorInfo))
        if not self._cursor_info(ctypes.byref(info)) or not info.flags & CURSOR_SHOWING:
            return Cursor.UNKNOWN
        stock = {self._load_cursor(None, number): cursor for number, cursor in STOCK_CURSORS.items()}
        return stock.get(info.handle, Cursor.UNKNOWN)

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
            is_browser=is_browser(self._executable(handle)),  # Electron apps share Chromium's window class
        )

    def _executable(self, handle: int) -> str:
        path = ctypes.create_unicode_buffer(1024)
        if process := self._open_process(PROCESS_QUERY_LIMITED_INFORMATION, False, self._process(handle)):
            self._image_name(process, 0, path, ctypes.byref(wintypes.DWORD(len(path))))
            self._close_handle(process)
        return PureWindowsPath(path.value).name

    def _process(self, handle: int) -> int:
        process = wintypes.DWORD()
        self._user.GetWindowThreadProcessId(handle, ctypes.byref(process))
        return process.value

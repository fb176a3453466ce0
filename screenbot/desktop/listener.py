"""Hear the user's clicks and keys, for learning by watching and for the stop key."""

import _thread
import io
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout, suppress
from queue import SimpleQueue
from typing import Any, TypeAlias

from screenbot.desktop.base import Listener, UserClick, UserKey
from screenbot.errors import DesktopError
from screenbot.geometry import Point

X_EVENT = struct.Struct("=BB18xhh4xH2x")  # type, button or key code, root x and y, modifiers
X_KEYS = {0xFF0D: "enter", 0xFF1B: "esc", 0x20: "space", 0xFF08: "backspace", 0xFFFF: "delete"} | {
    0xFFBE + number: f"f{number + 1}" for number in range(12)
}


STOP_KEY = "f8"  # no game seen uses it, and it needs no modifier

Hear: TypeAlias = Callable[[UserClick | UserKey], None]


class _Heard:
    def __init__(self) -> None:
        self.queue: SimpleQueue[UserClick | UserKey] = SimpleQueue()

    def poll(self) -> list[UserClick | UserKey]:
        return [self.queue.get() for _ in range(self.queue.qsize())]


@contextmanager
def open_listener() -> Iterator[Listener]:
    heard = _Heard()
    with _listening(heard.queue.put):
        yield heard


@contextmanager
def stop_key() -> Iterator[None]:
    """Make the stop key act as Ctrl+C. Not on macOS, where listening can crash the process."""

    def hear(press: UserClick | UserKey) -> None:
        if press == UserKey(STOP_KEY):
            _thread.interrupt_main()

    with ExitStack() as stack:
        if sys.platform != "darwin":
            with suppress(DesktopError, ImportError):  # the other ways to stop remain
                stack.enter_context(_listening(hear))
        yield


def _listening(hear: Hear) -> AbstractContextManager[None]:
    return _x11_record(hear) if sys.platform == "linux" else _pynput(hear)


@contextmanager
def _x11_record(hear: Hear) -> Iterator[None]:
    """pynput would do this too, but on Linux it needs a C compiler and a second, clashing Xlib."""
    from Xlib import X, display
    from Xlib.ext import record

    with redirect_stdout(io.StringIO()):
        control, source = display.Display(), display.Display()
    if not source.has_extension("RECORD"):
        raise DesktopError("watching needs the X server's RECORD extension, which is off. Use --manual.")

    def on_events(reply: Any) -> None:
        data = reply.data.encode() if isinstance(reply.data, str) else reply.data
        for kind, code, x, y, modifiers in X_EVENT.iter_unpack(data if reply.category == 0 else b""):
            if kind == X.ButtonPress and code == 1:
                hear(UserClick(Point(x, y)))
            elif kind == X.KeyPress:
                symbol = source.keycode_to_keysym(code, 0)
                name = X_KEYS.get(symbol) or (chr(symbol) if 0x20 < symbol < 0x7F else None)
                if name:
                    hear(UserKey("ctrl+" * bool(modifiers & X.ControlMask) + name))

    wanted: dict[str, object] = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
    wanted |= dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0))
    wanted |= {"device_events": (X.KeyPress, X.ButtonPress), "client_started": False, "client_died": False}
    context = source.record_create_context(0, [record.AllClients], [wanted])

    def listen() -> None:
        with suppress(Exception):  # the main thread reports a display that has gone
            source.record_enable_context(context, on_events)

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield
    finally:
        with suppress(Exception):
            control.record_disable_context(context)
            control.close()


@contextmanager
def _pynput(hear: Hear) -> Iterator[None]:
    from pynput import keyboard, mouse

    def on_click(x: float, y: float, button: Any, pressed: bool) -> None:
        if pressed and button is mouse.Button.left:
            hear(UserClick(Point(round(x), round(y))))

    def on_key(key: Any) -> None:
        name = getattr(key, "char", None) or getattr(key, "name", "")
        if name in X_KEYS.values() or (len(name) == 1 and name.isprintable()):
            hear(UserKey(name.lower()))

    with mouse.Listener(on_click=on_click), keyboard.Listener(on_press=on_key):
        yield

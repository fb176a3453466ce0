"""Hear the user's clicks, keys and scrolls, for learning by watching and for the stop key."""

import _thread
import io
import struct
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout, suppress
from queue import SimpleQueue
from typing import Any, TypeAlias

from screenbot.desktop.base import Listener, UserClick, UserInput, UserKey, UserScroll
from screenbot.desktop.live import SCROLL_UNITS
from screenbot.errors import DesktopError
from screenbot.geometry import Point

X_EVENT = struct.Struct("=BB18xhh4xH2x")  # type, button or key code, root x and y, modifiers
X_KEYS = (
    {0xFF0D: "enter", 0xFF8D: "enter", 0xFF1B: "esc", 0x20: "space", 0xFF08: "backspace", 0xFFFF: "delete"}
    | {0xFF09: "tab", 0xFF51: "left", 0xFF52: "up", 0xFF53: "right", 0xFF54: "down"}
    | {0xFFBE + number: f"f{number + 1}" for number in range(12)}
)
X_MODIFIERS = {"ctrl": 4, "alt": 8, "shift": 1}  # bits of an event's state
X_WHEEL = {4: -1, 5: 1}  # buttons, and their notches
MODIFIERS = ("ctrl", "alt", "shift", "command")  # in the order in which they are written
STARTING = 2.0  # seconds allowed for the X server to begin reporting; it takes milliseconds

STOP_KEY = "f8"  # no game seen uses it, and it needs no modifier

Hear: TypeAlias = Callable[[UserInput], None]


class _Heard:
    def __init__(self) -> None:
        self.queue: SimpleQueue[UserInput] = SimpleQueue()

    def poll(self) -> list[UserInput]:
        return [self.queue.get() for _ in range(self.queue.qsize())]


@contextmanager
def open_listener() -> Iterator[Listener]:
    heard = _Heard()
    with _listening(heard.queue.put):
        yield heard


@contextmanager
def stop_key() -> Iterator[None]:
    """Make the stop key act as Ctrl+C. Not on macOS, where listening can crash the process."""

    def hear(press: UserInput) -> None:
        if isinstance(press, UserKey) and press.key.split("+")[-1] == STOP_KEY:
            _thread.interrupt_main()

    with ExitStack() as stack:
        if sys.platform != "darwin":
            with suppress(DesktopError, ImportError):  # the other ways to stop remain
                stack.enter_context(_listening(hear))
        yield


def _listening(hear: Hear) -> AbstractContextManager[None]:
    return _x11_record(hear) if sys.platform == "linux" else _pynput(hear)


def _hear_key(hear: Hear, name: str, held: Collection[str]) -> None:
    """Only keys that can be pressed again are passed on; "+" is not one, as it joins the names."""
    if name in X_KEYS.values() or (len(name) == 1 and "!" <= name <= "~" and name != "+"):
        hear(UserKey("+".join([*(modifier for modifier in MODIFIERS if modifier in held), name.lower()])))


@contextmanager
def _x11_record(hear: Hear) -> Iterator[None]:
    """pynput would do this too, but on Linux it needs a C compiler and a second, clashing Xlib."""
    from Xlib import X, display
    from Xlib.ext import record

    with redirect_stdout(io.StringIO()):
        control, source = display.Display(), display.Display()
    if not source.has_extension("RECORD"):
        control.close()
        source.close()
        raise DesktopError("watching needs the X server's RECORD extension, which is off. Use --manual.")

    started = threading.Event()

    def on_events(reply: Any) -> None:
        started.set()  # the first reply is empty, and says only that
        data = reply.data.encode() if isinstance(reply.data, str) else reply.data
        for kind, code, x, y, modifiers in X_EVENT.iter_unpack(data if reply.category == 0 else b""):
            if kind == X.ButtonPress and code == 1:
                hear(UserClick(Point(x, y)))
            elif kind == X.ButtonPress and code in X_WHEEL:
                hear(UserScroll(Point(x, y), X_WHEEL[code]))
            elif kind == X.KeyPress:
                symbol = source.keycode_to_keysym(code, 0)
                name = X_KEYS.get(symbol) or (chr(symbol) if symbol < 0x7F else "")
                _hear_key(hear, name, [modifier for modifier, bit in X_MODIFIERS.items() if modifiers & bit])

    wanted: dict[str, object] = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
    wanted |= dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0))
    wanted |= {"device_events": (X.KeyPress, X.ButtonPress), "client_started": False, "client_died": False}
    context = source.record_create_context(0, [record.AllClients], [wanted])

    def listen() -> None:
        with suppress(Exception):  # the main thread reports a display that has gone
            source.record_enable_context(context, on_events)
            source.close()

    threading.Thread(target=listen, daemon=True).start()
    try:
        started.wait(STARTING)
        yield
    finally:
        with suppress(Exception):
            control.record_disable_context(context)
            control.close()


@contextmanager
def _pynput(hear: Hear) -> Iterator[None]:
    from pynput import keyboard, mouse

    handlers = _PynputHandlers(hear)
    keys: Any = keyboard.Listener(
        on_press=lambda key: handlers.on_press(_pynput_name(key, keys)),
        on_release=lambda key: handlers.on_release(_pynput_name(key, keys)),
    )
    with mouse.Listener(on_click=handlers.on_click, on_scroll=handlers.on_scroll), keys:
        yield


def _pynput_name(key: Any, keys: Any) -> str:
    """A character is named as it is without modifiers: with ctrl held, Windows gives a control code for it."""
    if name := getattr(key, "name", None):
        name = name.removesuffix("_l").removesuffix("_r").removesuffix("_gr")
        return "command" if name == "cmd" and sys.platform == "darwin" else str(name)
    return getattr(keys.canonical(key), "char", None) or ""


class _PynputHandlers:
    def __init__(self, hear: Hear) -> None:
        self._hear, self._lines = hear, 0
        self._held: set[str] = set()

    def on_click(self, x: float, y: float, button: Any, pressed: bool) -> None:
        if pressed and button.name == "left":
            self._hear(UserClick(Point(round(x), round(y))))

    def on_scroll(self, x: float, y: float, _: int, up: int) -> None:
        per_notch = SCROLL_UNITS["darwin"] if sys.platform == "darwin" else 1  # pynput counts notches on Windows
        self._lines -= up
        if notches := int(self._lines / per_notch):
            self._lines -= notches * per_notch
            self._hear(UserScroll(Point(round(x), round(y)), notches))

    def on_press(self, name: str) -> None:
        if name in MODIFIERS:
            self._held.add(name)
        _hear_key(self._hear, name, self._held)

    def on_release(self, name: str) -> None:
        self._held.discard(name)

"""Keep a stop from landing between a press and its release."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def stop_signals() -> list[signal.Signals]:
    """A closed terminal's SIGHUP is one, except under nohup, which ignores it, and on Windows, which has none."""
    is_heeded = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if is_heeded else [])]


@contextmanager
def stops_held_back() -> Iterator[None]:
    """`finally` is not enough: the stop may come during the release itself. It takes effect afterwards."""
    heard: list[int] = []
    usual = {stop: signal.signal(stop, lambda number, _: heard.append(number)) for stop in stop_signals()}
    try:
        yield
    finally:
        for stop, handler in usual.items():
            signal.signal(stop, handler)
        if heard:
            signal.raise_signal(heard[0])

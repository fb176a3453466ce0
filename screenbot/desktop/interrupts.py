"""Keep a stop from landing between a press and its release."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stops_held_back() -> Iterator[None]:
    """`finally` is not enough: the stop may come during the release itself. It takes effect afterwards."""
    heard: list[int] = []
    stops = signal.SIGINT, signal.SIGTERM
    usual = {stop: signal.signal(stop, lambda number, _: heard.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in usual.items():
            signal.signal(stop, handler)
        if heard:
            signal.raise_signal(heard[0])

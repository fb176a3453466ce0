"""Have text read in a process of its own, so that the loop runs on and the memory comes back."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from screenbot.geometry import Rect

if TYPE_CHECKING:  # the worker can then be started before OpenCV is loaded
    from screenbot.vision.images import Image
    from screenbot.vision.text_area import Reading

_last: list["Reading"] = []  # in the worker


@dataclass(frozen=True)
class Label:
    text: str
    box: Rect


class TextReader:
    def __init__(self) -> None:
        self._worker: ProcessPoolExecutor | None = None

    def warm_up(self) -> ProcessPoolExecutor:
        """Start loading the models, which takes a second or two."""
        if self._worker is None:
            with ExitStack() as stack:
                if sys.platform != "win32":  # inherited by multiprocessing's tracker, whose death prints tracebacks
                    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
                    stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
                self._worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_parent)
                self._worker.submit(_load)
        return self._worker

    def start(self, image: "Image", *, may_keep: bool = True, top: int = 0) -> "Future[list[Label]]":
        """`may_keep` is false for a window that may not be the game's. Nothing above `top` need be read."""
        return self.warm_up().submit(_read, image[top:], top, may_keep)

    def rest(self) -> None:
        """End the process; the next reading starts another."""
        if self._worker is not None:
            for process in multiprocessing.active_children():
                process.terminate()  # or a stop would wait for the reading under way
            self._worker.shutdown(cancel_futures=True)
            self._worker = None


def _serve_parent() -> None:
    """Leave Ctrl+C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def leave_with_parent() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _load() -> None:
    from screenbot.vision import ocr

    ocr.engine()


def _read(image: "Image", top: int, may_keep: bool) -> list[Label]:
    from screenbot.vision import ocr
    from screenbot.vision.text_area import Reading, read_changes

    labels = read_changes(ocr.read_labels, image, _last[0] if _last else None)
    _last[:] = [Reading(image, labels)] if may_keep else _last
    return [Label(label.text, label.box.moved(0, top)) for label in labels]

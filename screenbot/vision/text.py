"""Read the words in a picture with rapidocr, in a process of its own so that its memory comes back."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from screenbot.geometry import Rect

if TYPE_CHECKING:  # the worker can then be started before OpenCV is loaded
    from screenbot.vision.images import Image

CONFIDENCE = 0.75  # labels read at 0.9 or more; icons taken for letters score lower
SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,  # screen text is never upside down
    "Global.text_score": CONFIDENCE,
    "Global.max_side_len": 1500,
    "Det.limit_side_len": 480,
    "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
    # Its threads spin while they wait: with no core to spare, a reading took 14 s instead of 2.
    "EngineConfig.onnxruntime.intra_op_num_threads": min(4, max(1, (os.cpu_count() or 1) - 1)),
}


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
            self._worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_parent)
            self._worker.submit(_load)
        return self._worker

    def start(self, image: "Image") -> "Future[list[Label]]":
        return self.warm_up().submit(read_labels, image)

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
    _engine()


def read_labels(image: "Image") -> list[Label]:
    found = _engine()(image)
    if getattr(found, "txts", None) is None:
        return []
    return [
        Label(text, Rect.between(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()))
        for text, corners in zip(found.txts, found.boxes, strict=True)
    ]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params=SETTINGS)

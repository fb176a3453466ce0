"""Read the words in a picture with rapidocr, in a process of its own so that its memory comes back."""

import multiprocessing
import signal
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

from screenbot.geometry import Rect
from screenbot.vision.images import Image

CONFIDENCE = 0.75  # labels read at 0.9 or more; icons taken for letters score lower
SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,  # screen text is never upside down
    "Global.text_score": CONFIDENCE,
    "Global.max_side_len": 1600,
    "Det.limit_side_len": 480,
}


@dataclass(frozen=True)
class Label:
    text: str
    box: Rect


class TextReader:
    def __init__(self) -> None:
        self._worker: ProcessPoolExecutor | None = None

    def start(self, image: Image) -> "Future[list[Label]]":
        """Begin reading; the first call also loads the models, which takes about a second."""
        if self._worker is None:
            spawn = multiprocessing.get_context("spawn")
            self._worker = ProcessPoolExecutor(1, spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        return self._worker.submit(read_labels, image)

    def rest(self) -> None:
        """End the process; the next reading starts another."""
        if self._worker is not None:
            self._worker.shutdown(wait=False, cancel_futures=True)
            self._worker = None


def read_labels(image: Image) -> list[Label]:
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

"""The public Python interface, for replaying screenshots in tests. It needs no screen."""

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from screenbot.errors import BadInputError, ReplayError
from screenbot.step import Step

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image


def read(
    image: "str | PathLike[str] | Image | NDArray[Any]",
    *,
    profile: str | PathLike[str] | None = None,
    strategy: str | None = None,
) -> Step:
    """Read one screenshot, and choose a move. A board that is unsure is None; a bad file raises ScreenbotError.

    An array has OpenCV's order of channels, BGR. With a profile, RGB is tried too.
    """
    import numpy as np
    from PIL import Image as Pillow

    from screenbot.profiles.home import load_profile
    from screenbot.recording.screenshots import ScreenshotPlayer
    from screenbot.vision.images import from_array, from_pillow, load_image

    player = ScreenshotPlayer(None if profile is None else load_profile(profile), strategy)
    if isinstance(image, str | PathLike):
        return player.answer(load_image(Path(image)), Path(image))
    if isinstance(image, Pillow.Image):
        return player.answer(from_pillow(image), Path())
    if not isinstance(image, np.ndarray):
        raise BadInputError(f"expected a path, a Pillow image or an array, got {type(image).__name__}")
    step = player.answer(pixels := from_array(image), Path())
    if step.board is None and profile is not None:
        swapped = player.answer(from_array(pixels[:, :, ::-1]), Path())
        return swapped if swapped.board else step
    return step


def replay(
    folder: str | PathLike[str], *, profile: str | PathLike[str] | None = None, strategy: str | None = None
) -> list[Step]:
    """Replay a recording, or a folder of screenshots in the order of their names.

    Raises ReplayError at a recording's first reading or click that differs, or with every difference from the
    screenshots' `expected.json`. Raises ScreenbotError for a file that cannot be used.
    """
    from screenbot.recording.replaying import replay_folder

    replayed = replay_folder(Path(folder), profile, strategy)
    for notice in replayed.notices:
        warnings.warn(notice, stacklevel=2)
    if replayed.differences:
        raise ReplayError("\n".join([replayed.verdict, *replayed.differences]))
    return replayed.steps

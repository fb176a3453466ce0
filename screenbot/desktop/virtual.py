"""A display of our own, for a machine that has no screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from shutil import which

from screenbot.errors import DesktopError

SIZE = (1280, 800)


@contextmanager
def virtual_display() -> Iterator[None]:
    """Start Xvfb and point DISPLAY at it for the duration."""
    if which("Xvfb") is None:
        raise DesktopError("there is no display, and no Xvfb to make one. Install it: apt install xvfb")
    from pyvirtualdisplay.display import Display

    with Display(visible=False, size=SIZE, color_depth=24, extra_args=["-noreset"]):
        yield

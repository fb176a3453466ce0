"""Make the README's animation from a recording of the bot at play: python -m tools.animation [RECORDING]

With no recording given, it makes one: three games against the practice game, on a private display (Linux).
"""

import os
import shlex
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from screenbot.geometry import Rect
from screenbot.recording.entries import Frame, RecordedAction, read_entries

TARGET = Path(__file__).parents[1] / "docs" / "playing.gif"
SCALE, CAPTION = 0.6, 44  # of the game's size; pixels high
BACKDROP = "#1e293b"
MOVE_MS, RESULT_MS = 750, 1400
POINTER = ((0, 0), (0, 30), (8, 23), (14, 35), (19, 32), (13, 21), (23, 21))


def record(folder: Path) -> Path:
    screenbot, recording = [sys.executable, "-m", "screenbot"], folder / "recording"
    game = shlex.join([*screenbot, "practice", "--mode", "computer", "--opponent", "win,block", "--seed", "1"])
    command = [*screenbot, "play", "practice", "--launch", game, "--games", "3", "--record", str(recording)]
    subprocess.run(command, env=os.environ | {"SCREENBOT_HOME": str(folder)}, check=True)
    return recording


def scenes(recording: Path) -> Iterator[tuple[Image.Image, int]]:
    """The screen at each click and at each result, captioned with the bot's reason, and for how long it shows."""
    start, entries = read_entries(recording)
    shown = [w.area for e in entries if isinstance(e, Frame) for w in e.windows if w.owner == start.window.owner]
    window, frame, reason = Rect.around(shown), None, None
    for entry in entries:
        if isinstance(entry, Frame):
            frame = entry
        elif isinstance(entry, RecordedAction) and entry.event == "aim":
            reason = entry.reason
        elif isinstance(entry, RecordedAction) and frame and entry.event in ("click", "game"):
            page, picture = Image.new("RGB", window[2:], BACKDROP), Image.open(recording / frame.file)
            drawn = picture.convert("L").point(lambda level: 255 * bool(level))  # a frame is black outside the game
            page.paste(picture, (frame.at[0] - window.x, frame.at[1] - window.y), drawn)
            if entry.x is not None and entry.y is not None:
                arrow = [(entry.x - window.x + x, entry.y - window.y + y) for x, y in POINTER]
                ImageDraw.Draw(page).polygon(arrow, "white", "black", 2)
            yield captioned(page, entry.result or reason or "on to the next game"), MOVE_MS if reason else RESULT_MS
            reason = None


def captioned(page: Image.Image, words: str) -> Image.Image:
    small = page.resize((round(SCALE * page.width), round(SCALE * page.height)), Image.Resampling.LANCZOS)
    whole = Image.new("RGB", (small.width, small.height + CAPTION), BACKDROP)
    whole.paste(small)
    middle = small.width / 2, small.height + CAPTION / 2
    ImageDraw.Draw(whole).text(
        middle, textwrap.fill(words, 40), "white", ImageFont.load_default(13), "mm", align="center"
    )
    return whole


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pictures, durations = zip(*scenes(Path(arguments[0]) if arguments else record(Path(folder))), strict=True)
    pictures[0].save(TARGET, save_all=True, append_images=pictures[1:], duration=durations, loop=0, optimize=True)
    print(TARGET)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Is the first thing that the bot would press the control that the corpus labels? With the real text reader."""

import sys
from collections import Counter

from screenbot.geometry import Rect
from screenbot.navigation.interface import Goal
from screenbot.navigation.options import Proof, Situation
from screenbot.navigation.ranking import options_in
from screenbot.navigation.view import Setting, view_of
from screenbot.vision.images import Shot, bounds, load_image
from screenbot.vision.ocr import read_labels
from tests.support.corpus import CORPUS, games


def shot_of(game, frame):
    image = load_image(CORPUS / game["id"] / frame["file"])
    return Shot(image, bounds(image)).part(Rect(*game["viewport"]) if game.get("viewport") else bounds(image))


def outcome(game, frame):
    """A frame of a game in progress is taken for a finished one: its restart is there all the same."""
    empty, wanted, scene = game["frames"][0], Rect(*frame["restart"]), shot_of(game, frame)
    board, is_menu = Rect.around(Rect(*cell) for cell in empty["cells"]), frame["state"] == "menu"
    setting = Setting("", board, frame["board_visible"], None, "viewport" in game, shot_of(game, empty))
    view = view_of(scene, read_labels(scene.image), setting)
    for option in options_in(Situation(Goal.GAME, view, is_result=not is_menu)):
        point = option.control.target if option.control else board.center if option.step.action == "board" else None
        if point and wanted.grown(2).holds(point):
            return "right", option.step
        if option.control and option.proof not in (Proof.PRESSABLE, Proof.FIELD):  # a picture has no pointer to ask
            return "another control", option.step
    return "none", None


def main():
    totals = Counter()
    for game in games("classic") + games("ultimate"):
        found = [(frame["file"], *outcome(game, frame)) for frame in game["frames"] if frame.get("restart")]
        totals.update(verdict for _, verdict, _ in found)
        for file, verdict, step in (each for each in found if each[1] != "right"):
            print(f"{game['id']}/{file}: {verdict} {step or ''}", flush=True)
    print(", ".join(f"{verdict}: {count}" for verdict, count in totals.most_common()), f"of {totals.total()}")


if __name__ == "__main__":
    sys.exit(main())

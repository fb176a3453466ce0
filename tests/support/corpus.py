"""Screenshots of other people's games. They live beside the project, never in it."""

import json
import os
from pathlib import Path

import pytest

CORPUS = Path(os.environ.get("SCREENBOT_CORPUS") or Path(__file__).parents[3] / "shared" / "corpus")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus: set SCREENBOT_CORPUS to its folder")


def described(name, file="labels.json"):
    return json.loads((CORPUS / name / file).read_text(encoding="utf-8"))


def games(kind):
    every = (described(path.parent.name) for path in sorted(CORPUS.glob("*/labels.json")))
    return [game for game in every if game["game"] == kind]


def in_play(game):
    return [frame for frame in game["frames"] if frame["state"] == "playing" and frame["board_visible"]]

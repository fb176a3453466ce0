"""The profiles and history that release d5aa0e7 wrote still play, under Xvfb."""

import json

from screenbot.games.score import Score
from screenbot.profiles.history import History
from tests.support.release import check_fields, copy_home


def replies(history):
    return json.loads(history.paths[0].read_text())["replies"]


def test_its_classic_profile_plays_and_its_history_grows(screen, practice, home):
    copy_home(home)
    history = History(home.root, "classic")
    before, game = replies(history), practice("--opponent random")
    run = screen.screenbot("play", "classic", "--games", 2, "--json")

    game.check(run, 2)
    check_fields(run.events, "play")
    assert history.results() == Score(wins=6 + game.results.count("win"), draws=game.results.count("draw"))
    after = replies(history)
    assert {board: after[board][: len(cells)] for board, cells in before.items()} == before
    added = "".join(cells[len(before.get(board, "")) :] for board, cells in after.items())
    assert sorted(map(int, added)) == sorted(reply["cell"] for reply in run.of_kind("reply"))


def test_its_ultimate_profile_plays(screen, practice, home):
    copy_home(home)
    game = practice("--ultimate --mode computer --opponent random")
    play = "play", "ultimate", "--strategy", "heuristic", "--json"
    check_fields(screen.screenbot(*play, "--dry-run").events, "play --dry-run")
    run = screen.screenbot(*play, "--games", 2)

    assert (run.status, [each["result"] for each in run.of_kind("game")]) == (0, game.results), run.err
    check_fields(run.events, "ultimate play")
    assert History(home.root, "ultimate").results().games == 4


def test_its_profile_can_be_calibrated_again_and_keeps_its_history(screen, practice, home):
    copy_home(home)
    game = practice("--mode computer --opponent random")
    run = screen.screenbot("calibrate", "classic", "--json")

    game.check(run, 2)
    check_fields(run.events, "calibrate")
    assert History(home.root, "classic").results() == Score(wins=6)

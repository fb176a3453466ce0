"""Which label is pressed, given what is on the screen."""

from concurrent.futures import Future

import pytest
from PIL import Image, ImageDraw

from screenbot.geometry import Rect
from screenbot.navigation.guide import Need, Situation
from screenbot.navigation.label_guide import LabelGuide
from screenbot.vision.images import Shot
from screenbot.vision.text import Label
from tests.seeded.painter import font
from tests.seeded.stills import as_array

AREA, BOARD = Rect(0, 0, 900, 900), Rect(300, 560, 300, 300)


class Page:
    """Rows of labels, with `|` between those side by side. Like the real reader, it misses lone letters."""

    def __init__(self, rows):
        picture, self.labels = Image.new("RGB", AREA[2:], "white"), []
        pen = ImageDraw.Draw(picture)
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts.split("|")):
                place = (60 + 240 * column, 80 + 70 * row), text
                pen.text(*place, "black", font("DejaVuSans", 22))
                if len(text) > 1:
                    self.labels.append(Label(text, Rect.between(*pen.textbbox(*place, font("DejaVuSans", 22)))))
        self.scene = Shot(as_array(picture), AREA)

    def start(self, _):
        future = Future()
        future.set_result(self.labels)
        return future


def suggestions(need, rows, *, board_shows=False, after_game=False):
    page, tried = Page(rows), []
    board = BOARD if board_shows or after_game else None
    situation = Situation(need, page.scene, "Tic Tac Toe", board, board_shows, None, None, after_game, tried)
    while suggestion := LabelGuide(page).suggest(situation):
        tried.append(suggestion)
    return tried


def pressed(*arguments, **facts):
    return [suggestion.label or suggestion.action for suggestion in suggestions(*arguments, **facts)]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        (["Two players|vs Computer", "Easy|Hard", "Start|Quit"], ["vs Computer", "Start"]),
        (["Bot", "Play"], ["Play", "Bot"]),  # a box that is already ticked
        (["Human|Human", "Computer|Computer", "Play!"], ["Computer", "Play!"]),
        (["Player X: Human", "Player O: Human", "Start"], ["Human", "Start"]),
        (["Make your choice", "O|X"], ["X"]),
        (["Choose your mark: X O"], ["X"]),
        (["O|X"], []),  # with no request to choose, it is a logo
        (["Do you want to go first?", "No|Yes"], ["Yes"]),
        (["Send statistics?", "No|Yes"], []),
        (["Really quit?", "OK|Cancel"], []),
        (["Easy|Medium|Hard"], []),
        (["You are now playing against", "the Computer!", "OK"], ["OK"]),
    ],
)
def test_the_way_through_a_menu(rows, labels):
    assert pressed(Need.GAME, rows) == labels


def test_a_radio_button_is_pressed_on_its_word():
    rows = ["O Human", "O AI"]
    whole, chosen = Page(rows).labels[1].box, suggestions(Need.GAME, rows)[0]
    assert (chosen.label, chosen.box.right, chosen.box.x >= whole.center.x - 1) == ("AI", whole.right, True)


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        (["PLAY AGAIN?", "Play again|Quit"], ["Play again", "PLAY AGAIN?", "board"]),
        (["Play again?", "No|Yes"], ["Yes", "board"]),
        (["Reset scores|New game"], ["New game", "board"]),
        (["Press R to restart"], ["r", "board"]),
        (["Quit|Share|Undo"], ["board"]),
    ],
)
def test_the_way_to_the_next_game(rows, labels):
    assert pressed(Need.GAME, rows, board_shows=True, after_game=True) == labels


def test_a_menu_with_a_board_for_its_emblem_is_still_a_menu():
    assert pressed(Need.GAME, ["vs Player|vs Computer"], board_shows=True) == ["vs Computer"]


def test_a_restart_is_not_pressed_while_the_game_may_only_be_thinking():
    assert pressed(Need.WAKE, ["Restart"], board_shows=True) == []
    assert pressed(Need.REVIVE, ["Restart"], board_shows=True) == ["Restart"]


def test_the_x_pressed_is_the_button_not_the_one_in_the_question():
    (cross,) = suggestions(Need.GAME, ["Choose X or O", "X|O"])
    assert Rect(50, 140, 40, 50).holds(cross.box.center)


def test_of_two_seats_the_second_goes_to_the_computer():
    assert suggestions(Need.GAME, ["Human|Human", "Computer|Computer"])[0].box.x > 290


def test_a_level_is_pressed_only_if_the_user_has_named_it():
    page = Page(["Easy|Hard|Very Hard"])
    situation = Situation(Need.GAME, page.scene, "", None, False, None, None)
    assert LabelGuide(page, ["hard"]).suggest(situation).label == "Hard"


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        (["You won a prize!", "OK|Not now"], ["Not now"]),
        (["Advertisement", "Continue|Close"], ["Close"]),
        (["Enable notifications?", "OK|Cancel"], []),
        (["It is your turn", "OK"], ["OK"]),
    ],
)
def test_what_interrupts_a_game_is_only_ever_dismissed(rows, labels):
    assert pressed(Need.CLEAR, rows, after_game=True) == labels


def test_close_is_not_pressed_on_a_menu():
    assert pressed(Need.GAME, ["Options|Close"]) == []


def test_a_demand_for_a_level_is_named():
    page = Page(["Easy|Hard"])
    guide = LabelGuide(page)
    guide.suggest(Situation(Need.WAKE, page.scene, "", BOARD, True, None, None))
    assert "choice of level (Easy, Hard)" in guide.obstacle()

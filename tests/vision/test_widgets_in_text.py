"""Ordinary text and board marks must give no controls: a false choice or a wrong split stops the bot."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenbot.geometry import Rect
from screenbot.vision.text import Label
from screenbot.vision.widgets import Kind, find_widgets
from tests.seeded import dangers, menus, untold
from tests.seeded.menu_rig import MenuRig, with_seeds
from tests.seeded.painter import font
from tests.seeded.user import actions
from tests.vision.drawn_pages import BLUE, PLAIN, Page

HABITS = [
    habit
    for module in (menus, dangers, untold)
    for habit in vars(module).values()
    if isinstance(habit, type) and habit.__module__ == module.__name__
]
KINDS = {
    **dict.fromkeys(("text", "banner", "code"), Kind.TEXT),
    **dict.fromkeys(("button", "option"), Kind.BUTTON),
    **dict.fromkeys(("field", "address"), Kind.FIELD),
    "link": Kind.LINK,
    "radio": Kind.CHOICE,
    "list": Kind.LIST,
}
PROSE = [
    "Noughts and Crosses",
    "O wins! Play as X or O?",
    "Score: X 0 - O 0 Draws 8",
    "Jugar contra o computador e a IA",
    "Q & A @ home © 2020",
    "Player B vs Player D",
    "LEVEL EZ HELLZ 222",
]


def compare_with_truth(rig):
    image = rig.grab(rig.game.window)
    labels = rig._labels(image)
    found, truth = find_widgets(image, labels), [each for each in rig.game.visible() if each.kind != "pane"]
    for true in truth:
        own = [each for each in found if true.box.holds(each.face.center)]
        read = next((label.text for label in labels if true.words_box.holds(label.box.center)), "")
        if true.kind in ("icon", "dot") or (true.kind == "code" and not read):
            assert all(each.kind in (Kind.BUTTON, Kind.GLYPH) and not each.text for each in own), true
            assert own or true.kind != "icon", true
            continue
        words = true.words if true.words in ("X", "O") else read
        assert [(each.kind, each.text) for each in own] == [(KINDS[true.kind], words)]
        # A lone button has nothing to stand out from.
        has_like = any(other != true and other.box.y == true.box.y for other in truth)
        if true.kind in ("radio", "option") or (true.kind == "button" and has_like):
            assert own[0].is_selected == true.is_on, true
    for each in found:
        if not any(true.box.holds(each.face.center) for true in truth):  # the board
            assert each.kind in (Kind.TEXT, Kind.BUTTON, Kind.GLYPH), each
            assert each.text in ("", "X", "O"), each


@with_seeds(*HABITS)
def test_each_screen_of_a_seeded_menu_is_seen_as_it_is(habit, seed):
    rig, seen = MenuRig(habit, seed), set()
    for _ in actions(rig, 2 if issubclass(habit, dangers.GravePrompt) else 1):
        if (shown := (*rig.game.visible(), rig.game.is_over)) not in seen:
            seen.add(shown)
            compare_with_truth(rig)
        rig.sleep(1)
    assert len(seen) > 1


@pytest.mark.parametrize("name", ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSansMono"])
@pytest.mark.parametrize("size", [12, 14, 16, 19, 24, 32, 44])
def test_prose_stays_whole(name, size):
    picture, labels = Image.new("RGB", (22 * size, 16 * size), "white"), []
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(PROSE):
        corner = size, size + 2 * size * row
        pen.text(corner, line, "black", font(name, size))
        labels.append(Label(line, Rect.between(*pen.textbbox(corner, line, font(name, size))).grown(4, size // 5)))
    found = find_widgets(np.array(picture), labels)
    assert [(each.kind, each.text) for each in found] == [(Kind.TEXT, line) for line in PROSE]


def test_a_pale_o_in_a_sentence_is_no_radio_button():
    page = Page(PLAIN._replace(size=22))
    before = page.words("Player", 40, 50, anchor="ls")
    page.shape(Rect(before.right + 7, 34, 16, 16), None, "#80a0e0", radius=8)
    page.words("to move", before.right + 30, 50, anchor="ls")
    page.read_as_one_line("Player O to move")
    assert page.seen() == [(Kind.TEXT, "Player O to move")]


def test_radio_buttons_smaller_than_their_words_are_found():
    page = Page(PLAIN._replace(size=26))
    page.choice(40, 50, "Human")
    page.choice(170, 50, "Robot", is_on=True)
    page.read_as_one_line("Human Robot")
    assert page.seen() == [(Kind.CHOICE, "Human"), (Kind.CHOICE, "Robot")]


def test_a_dot_in_the_colour_of_the_words_counts_beside_a_like_radio_button():
    page = Page(PLAIN._replace(size=19))
    page.choice(40, 50, "Human")
    page.shape(page.shape(Rect(140, 43, 14, 14), None, "black", 7).grown(-4), "black", radius=3)
    page.words("Robot", 159, 50)
    page.read_as_one_line("Human Robot")
    assert [(each.text, each.is_selected) for each in page.widgets()] == [("Human", False), ("Robot", True)]


def test_a_windows_maximise_and_close_buttons_are_no_choice():
    page = Page()
    page.shape(Rect(560, 20, 14, 14), None, BLUE)
    page.line((596, 20), (610, 34))
    page.line((596, 34), (610, 20))
    assert page.seen() == [(Kind.GLYPH, ""), (Kind.TEXT, "X")]

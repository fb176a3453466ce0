import random

import pytest

from screenbot.geometry import Rect
from screenbot.vision import ocr
from screenbot.vision.images import bounds, box_of, load_image
from screenbot.vision.text import Label
from screenbot.vision.widgets import Kind, page_area, panel_around
from screenbot.vision.widgets.spelling import share_out
from tests.support.corpus import CORPUS, games, needs_corpus
from tests.vision.drawn_pages import BLUE, FINE, LOOKS, PLAIN, Page

any_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


def row_of_buttons(page, *texts, **style):
    return [page.button(Rect(40 + 116 * index, 60, 110, 44), text, **style) for index, text in enumerate(texts)]


@any_look
def test_buttons_and_bare_words_come_in_reading_order(look):
    page = Page(look)
    boxes = row_of_buttons(page, "Easy", "Medium", "Hard")
    page.words("Choose Options", 40, 25)
    heading, *buttons = page.widgets()
    assert (heading.kind, heading.text) == (Kind.TEXT, "Choose Options")
    assert [(each.kind, each.text) for each in buttons] == [(Kind.BUTTON, text) for text in ("Easy", "Medium", "Hard")]
    assert all(each.box.overlap(box) > 0.85 for each, box in zip(buttons, boxes, strict=True))
    assert not any(each.is_selected or each.is_disabled for each in buttons)


@any_look
@pytest.mark.parametrize("line", ["New game Undo Main menu", "New gameUndoMain menu"])
def test_a_line_across_buttons_is_split(look, line):
    page = Page(look._replace(size=16))
    row_of_buttons(page, "New game", "Undo", "Main menu")
    page.read_as_one_line(line)
    assert page.seen() == [(Kind.BUTTON, text) for text in ("New game", "Undo", "Main menu")]


@any_look
def test_a_wrapped_label_is_one_button(look):
    page = Page(look)
    page.button(Rect(200, 100, 120, 84), "Play\nAgain")
    assert page.seen() == [(Kind.BUTTON, "Play Again")]


@any_look
def test_a_button_cut_by_the_edge_is_a_button(look):
    page = Page(look)
    page.button(Rect(200, 360, 140, 50), "Restart")
    assert page.seen() == [(Kind.BUTTON, "Restart")]


@any_look
def test_an_unread_x_and_o_on_buttons_get_their_letters(look):
    page = Page(look)
    row_of_buttons(page, "X", "O", read=False)
    assert page.seen() == [(Kind.BUTTON, "X"), (Kind.BUTTON, "O")]


@any_look
@pytest.mark.parametrize("kind", [Kind.TEXT, Kind.LINK])
@pytest.mark.parametrize("size", [36, 160])
def test_a_bare_x_and_o_get_their_letters(look, kind, size):
    page = Page(look)
    for x, letter in ((100, "X"), (350, "O")):
        box = page.words(letter, x, 150, size=size, read=False)
        if kind is Kind.LINK:
            page.shape(Rect(box.x, box.bottom + 3, box.width, 3), look.ink)
    assert page.seen() == [(kind, "X"), (kind, "O")]


@any_look
@pytest.mark.parametrize("reading", [None, "G", "△"])
def test_an_icon_has_no_text_and_a_tight_face(look, reading):
    page = Page(look)
    page.button(Rect(100, 100, 56, 48))
    for x in (118, 318):
        page.line((x, 134), (x + 10, 114), (x + 20, 134), (x, 134))
        page.labels += [Label(reading, Rect(x - 4, 110, 28, 28))] * bool(reading)
    framed, bare = page.widgets()
    assert [(each.kind, each.text) for each in (framed, bare)] == [(Kind.BUTTON, ""), (Kind.GLYPH, "")]
    assert framed.face.overlap(Rect(117, 113, 22, 22)) > 0.75
    assert bare.face.overlap(Rect(317, 113, 22, 22)) > 0.75


def test_a_small_button_whose_label_is_larger_than_it_is_a_button():
    page = Page(PLAIN._replace(size=13))
    box = page.button(Rect(100, 100, 34, 21), "OK", read=False)
    page.labels = [Label("OK", box.grown(1, 3))]
    assert page.seen() == [(Kind.BUTTON, "OK")]


@any_look
def test_a_card_is_no_button_but_a_tile_is(look):
    page = Page(look._replace(size=16))
    rules = ["Get three in a row", "before the other", "player does, and", "you win the game"]
    page.button(Rect(20, 40, 220, 150), "\n".join(rules))
    page.button(Rect(300, 200, 140, 150))
    page.line((345, 280), (370, 225), (395, 280), (345, 280))
    page.words("Computer", 370, 320, anchor="mm")
    assert page.seen() == [*((Kind.TEXT, line) for line in rules), (Kind.BUTTON, "Computer")]


@any_look
@pytest.mark.parametrize("radius", [7, 1])
@pytest.mark.parametrize("line", [None, "O Human O Robot", "HumanRobot", "•Human ○Robot"])
def test_choices_have_their_words_state_and_target(look, radius, line):
    page = Page(look._replace(size=16))
    boxes = [page.choice(40, 50, "Human", radius=radius), page.choice(125, 50, "Robot", is_on=True, radius=radius)]
    if line:
        page.read_as_one_line(line)
    found = page.widgets()
    assert [(each.kind, each.text, each.is_selected) for each in found] == [
        (Kind.CHOICE, "Human", False),
        (Kind.CHOICE, "Robot", True),
    ]
    assert all(box.inset(0.3).holds(each.target) for each, box in zip(found, boxes, strict=True))


@any_look
@pytest.mark.parametrize("text", ["O wins", "Player O to move", "Or choose Options", "X or O"])
def test_the_letter_o_is_no_radio_button(look, text):
    page = Page(look)
    page.words(text, 40, 50)
    assert page.seen() == [(Kind.TEXT, text)]


@pytest.mark.parametrize("is_on", [False, True])
def test_a_switch_is_on_when_its_knob_is_to_the_right(is_on):
    page = Page()
    page.words("Computer", 40, 50)
    track = page.shape(Rect(260, 38, 46, 24), BLUE if is_on else "#bbbbbb", radius=12)
    page.shape(Rect(285 if is_on else 263, 41, 18, 18), "white", radius=9)
    (found,) = page.widgets()
    assert (found.kind, found.text, found.is_selected) == (Kind.CHOICE, "Computer", is_on)
    assert track.holds(found.target)


@any_look
def test_underlined_words_in_a_line_are_a_link(look):
    page = Page(look)
    before = page.words("You won.", 40, 50, anchor="ls")
    link = page.words("Restart now", before.right + 7, 50, anchor="ls")
    page.shape(Rect(link.x, 52, link.width, 1), look.ink)
    page.read_as_one_line("You won. Restart now")
    assert page.seen() == [(Kind.TEXT, "You won."), (Kind.LINK, "Restart now")]


def test_the_border_of_a_button_below_is_no_underline():
    page = Page()
    page.words("Do another round now?", 40, 50, anchor="ls")
    page.button(Rect(80, 53, 60, 26), "Yes")
    assert page.seen() == [(Kind.TEXT, "Do another round now?"), (Kind.BUTTON, "Yes")]


@any_look
@pytest.mark.parametrize("reading", ["Normal", "Normal v"])
def test_a_box_with_an_arrow_down_is_a_list(look, reading):
    page = Page(look)
    page.button(Rect(40, 40, 150, 36))
    words = page.words("Normal", 54, 58, read=False)
    page.line((166, 55), (171, 60), (176, 55))
    page.labels = [Label(reading, (words if reading == "Normal" else words._replace(width=124)).grown(4))]
    assert page.seen() == [(Kind.LIST, "Normal")]


def test_a_list_may_have_its_arrow_in_a_box_of_its_own():
    page = Page()
    page.button(Rect(40, 40, 100, 26), "Normal")
    page.button(Rect(139, 40, 22, 26))
    page.pen.polygon([(x * FINE, y * FINE) for x, y in ((145, 51), (155, 51), (150, 56))], "black")
    assert page.seen() == [(Kind.LIST, "Normal")]


@pytest.mark.parametrize("text", ["", "Your name"])
@pytest.mark.parametrize("look", [PLAIN, LOOKS["outlined"], LOOKS["dark"]])
def test_a_long_box_that_is_empty_or_set_left_is_a_field(look, text):
    page = Page(look)
    box = page.button(Rect(40, 40, 260, 38))
    page.words(text, 50, 59, colour="#808080", read=bool(text))
    (found,) = page.widgets()
    assert (found.kind, found.text) == (Kind.FIELD, text)
    assert box.holds(found.target)


def test_words_that_touch_a_fields_border_stay_whole():
    page = Page()
    page.words("Happy player", 42, 54, anchor="ls", size=15)
    page.shape(Rect(40, 40, 170, 19), None, "#767676")
    assert page.seen() == [(Kind.FIELD, "Happy player")]


@any_look
@pytest.mark.parametrize("texts", [("One", "Two"), ("One", "Two", "Three")])
def test_the_button_that_stands_out_is_selected(look, texts):
    page = Page(look._replace(fill=look.page, border="#808080"))
    boxes = row_of_buttons(page, *texts)
    page.button(boxes[1], "Two", fill="#20a060", read=False)
    assert [widget.text for widget in page.widgets() if widget.is_selected] == ["Two"]


def test_of_two_bright_buttons_neither_is_selected():
    page = Page(LOOKS["dark"])
    page.button(Rect(40, 60, 110, 44), "One", fill="#e08000")
    page.button(Rect(160, 60, 110, 44), "Two", fill="#00a0d0")
    assert [widget.is_selected for widget in page.widgets()] == [False, False]


def test_a_greyed_button_is_disabled():
    page = Page()
    page.button(Rect(40, 60, 110, 44), "Start")
    page.button(Rect(160, 60, 110, 44), "Undo", colour="#aaaaaa")
    assert [(each.text, each.is_disabled) for each in page.widgets()] == [("Start", False), ("Undo", True)]


@any_look
def test_a_dialog_is_the_panel_of_its_buttons_and_swallows_nothing(look):
    page = Page(look._replace(size=16))
    outside = page.button(Rect(20, 340, 110, 44), "Menu")
    dialog = page.shape(Rect(150, 60, 320, 190), "#708090", radius=8)
    page.shape(Rect(150, 165, 320, 1), "#405060")
    page.words("Delete everything?", 180, 110)
    inside = page.button(Rect(330, 185, 110, 44), "Yes")
    assert page.seen() == [(Kind.TEXT, "Delete everything?"), (Kind.BUTTON, "Yes"), (Kind.BUTTON, "Menu")]
    assert panel_around(page.image, inside).overlap(dialog) > 0.95
    assert panel_around(page.image, outside) is None


def browser(look, *, bookmarks=False, info_bar=False):
    page = Page(look, (800, 500))
    top = 86 + 32 * bookmarks
    page.shape(Rect(0, 0, 800, 40), "#8090b0")
    page.shape(Rect(120, 46, 600, 34), look.fill, radius=17)
    page.words("127.0.0.1:8000/game.html", 150, 63, size=14)
    for x in (20, 55, 90, 760):
        page.line((x + 12, 56), (x, 63), (x + 12, 70))
    if bookmarks:
        page.words("News", 20, 100, size=13)
    if info_bar:
        page.shape(Rect(0, top - 1, 800, 1), "#808080")
        page.words("This is not your default browser", 20, top + 25, size=14)
        page.words("X", 765, top + 25, read=False)
        top += 50
    page.shape(Rect(0, top, 800, 500 - top), "#40a070")
    page.shape(Rect(0, top, 800, 50), "#206040")  # the page's own header
    return page, Rect(0, top, 800, 500 - top)


@pytest.mark.parametrize("look", [PLAIN, LOOKS["dark"]])
@pytest.mark.parametrize("bookmarks", [False, True])
@pytest.mark.parametrize("info_bar", [False, True])
def test_the_page_starts_below_the_browsers_bars(look, bookmarks, info_bar):
    page, area = browser(look, bookmarks=bookmarks, info_bar=info_bar)
    assert page_area(page.image, page.labels) == page_area(page.image, []) == area


def test_an_address_shows_a_bar_that_has_no_outline():
    page, area = browser(PLAIN._replace(fill=PLAIN.page))
    assert page_area(page.image, page.labels) == area


def test_a_window_with_no_toolbar_is_all_page():
    page = Page()
    page.words("Name", 20, 58)
    page.button(Rect(90, 40, 300, 36))
    page.button(Rect(400, 40, 90, 36), "Start")
    assert page_area(page.image, page.labels) == Rect(0, 0, 640, 400)


@needs_corpus
def test_the_page_of_each_real_browser_window_is_found():
    for game in (*games("classic"), *games("ultimate")):
        screen = load_image(CORPUS / game["id"] / game["frames"][0]["file"])
        window = box_of(screen.any(axis=2))
        top = game["viewport"][1] - window.y if game.get("viewport") else 0
        assert abs(page_area(screen[window.slices], []).y - top) <= 1, game["id"]


@pytest.mark.parametrize(
    ("text", "widths", "parts"),
    [
        ("O HumanAI", [None, 50, None, 14], ["O", "Human", "", "AI"]),
        ("AIComputer first", [14, None, 100], ["AI", "", "Computer first"]),
        ("Play as: XO", [54, None, 10, None, 12], ["Play as:", "", "X", "", "O"]),
    ],
)
def test_letters_are_shared_out_by_width(text, widths, parts):
    assert share_out(text, widths) == parts


def test_wrapped_words_on_a_button_are_read_when_the_detector_misses_them(monkeypatch):
    page = Page()
    page.button(Rect(200, 100, 130, 56), "Another round\nwith the robot")
    engine = ocr.engine()
    monkeypatch.setattr(ocr, "engine", lambda: lambda image, use_det: None if use_det else engine(image, use_det=False))
    assert [label.text for label in ocr.read_labels(page.image)] == ["Another round", "with the robot"]


@pytest.mark.parametrize("seed", range(30))
def test_any_picture_and_labels_give_widgets_inside_the_picture(seed):
    chance = random.Random(seed)
    size = chance.choice([(1, 1), (3, 90), (90, 3), *[(240, 160)] * 7])
    page = Page(size=size)

    def anywhere():
        return Rect(chance.randint(-20, size[0]), chance.randint(-20, size[1]), *chance.choices(range(2, 70), k=2))

    for _ in range(25):
        page.shape(anywhere(), f"#{chance.getrandbits(24):06x}", chance.choice([None, "black"]), chance.choice([0, 9]))
        page.words(chance.choice(["O", "X", "Go on"]), *anywhere().corner, read=chance.random() < 0.5)
    page.labels += [Label(chance.choice(["", "O", "a b", "v"]), anywhere()) for _ in range(8)]
    image = page.image
    for widget in page.widgets():
        assert bounds(image).covers(widget.box)
        assert widget.box.holds(widget.target)
        assert image[widget.face.slices].size
    assert bounds(image).covers(page_area(image, page.labels))
    assert bounds(image).covers(panel_around(image, anywhere()) or bounds(image))


@pytest.mark.parametrize("is_on", [False, True])
def test_a_box_round_one_radio_button_is_a_choice(is_on):
    page = Page()
    page.button(Rect(30, 30, 110, 40))
    page.choice(45, 50, "Robot", is_on=is_on)
    assert [(each.kind, each.text, each.is_selected) for each in page.widgets()] == [(Kind.CHOICE, "Robot", is_on)]


@pytest.mark.parametrize("radius", [9, 2])
def test_an_emoji_before_a_buttons_words_is_no_indicator(radius):
    page = Page()
    page.button(Rect(30, 30, 110, 40))
    page.shape(Rect(42, 41, 18, 18), BLUE, radius=radius)
    if radius == 2:
        page.line((46, 49), (51, 45), (56, 47), colour="white")
        page.line((46, 53), (51, 56), (56, 52), colour="white")
    page.words("Again", 68, 50)
    assert page.seen() == [(Kind.BUTTON, "Again")]


def test_two_links_side_by_side_stay_apart():
    page = Page()
    for x, text in ((40, "Reset"), (90, "Share")):
        page.shape(page.words(text, x, 50, anchor="ls")._replace(y=52, height=1), "black")
    page.read_as_one_line("Reset Share")
    assert page.seen() == [(Kind.LINK, "Reset"), (Kind.LINK, "Share")]


def test_a_centred_hint_makes_a_field():
    page = Page()
    page.button(Rect(40, 40, 240, 38), "Your name", fill="white", colour="#757575")
    assert page.seen() == [(Kind.FIELD, "Your name")]


def test_a_dotted_page_gives_no_buttons_of_its_own():
    page = Page()
    for x in range(0, 640, 20):
        for y in range(0, 400, 20):
            page.shape(Rect(x + 3, y + 3, 14, 14), "#c0d0e0", radius=7)
    page.button(Rect(200, 100, 120, 40), "Start")
    assert [each for each in page.seen() if each[0] is not Kind.GLYPH] == [(Kind.BUTTON, "Start")]


@pytest.mark.parametrize("size", range(11, 24))
def test_no_letter_of_a_grey_word_is_an_indicator(size):
    page = Page()
    lines = ["Player name", "Computer mode", "Be a good sport"]
    for index, line in enumerate(lines):
        page.words(line, 40, 50 + 50 * index, size=size, colour="#757575")
    assert page.seen() == [(Kind.TEXT, line) for line in lines]


def test_a_pale_thin_o_beside_an_x_is_no_radio_button():
    page = Page()
    page.shape(Rect(100, 100, 30, 30), None, "#80a0e0", radius=15)
    page.line((160, 100), (190, 130))
    page.line((160, 130), (190, 100))
    assert page.seen() == [(Kind.TEXT, "O"), (Kind.TEXT, "X")]

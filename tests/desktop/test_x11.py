"""The X11 backend and its listener, on a real server with a Tk window."""

import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

from screenbot.desktop.base import Cursor
from screenbot.profiles.keys import checked_key
from tests.support.screen import PATIENCE, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")

CURSORS = {
    "left_ptr": Cursor.ARROW,
    "hand2": Cursor.HAND,
    "xterm": Cursor.TEXT,
    "hand1": Cursor.HAND,
    "watch": Cursor.UNKNOWN,
    "arrow": Cursor.ARROW,
    "sb_v_double_arrow": Cursor.UNKNOWN,
}
APP = """
import sys, tkinter
root = tkinter.Tk(className=sys.argv[1])
root.title("strips")
for cursor in sys.argv[2:]:
    tkinter.Frame(root, cursor=cursor, width=50, height=100).pack(side="left")
root.bind("<Key>", lambda event: event.keysym[-2:] == "_L" or print(event.keysym, event.state & 13, flush=True))
root.bind("<Button>", lambda event: print("button", event.num, flush=True))
root.mainloop()
"""
# In a process of its own, since pyautogui keeps the display that it was imported with.
BOT = """
import signal, sys, time
from screenbot.desktop.listener import open_listener, stop_key
from screenbot.desktop.live import open_desktop
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
with open_desktop() as desktop, stop_key():
    [window] = desktop.windows()
    desktop.move(window.area.center)
    while desktop.focused() != window.owner:
        desktop.activate(window)
    with open_listener() as listener:
        desktop.scroll(2)
        desktop.scroll(-1)
        for key in sys.argv[1:]:
            desktop.press_key(key)
        heard = []
        while len(heard) < len(sys.argv) + 2:
            heard += listener.poll()
            time.sleep(0.01)
    print(*(getattr(press, "key", None) or press.notches for press in heard))
    try:
        desktop.press_key("shift+f8")
        time.sleep(30)
    except KeyboardInterrupt:
        print("stopped")
"""
KEYS = {  # and what Tk makes of each: the key's symbol, and the bits of shift (1), ctrl (4) and alt (8)
    "tab": "Tab 0",
    "up": "Up 0",
    "down": "Down 0",
    "left": "Left 0",
    "shift+right": "Right 1",
    "shift+a": "A 1",
    "shift+1": "exclam 1",
    "ctrl+shift+r": "R 5",
    "alt+n": "n 8",
    "r": "r 0",
}


def start_app(screen, program="game", **variables):
    command = [sys.executable, "-c", APP, program, *CURSORS]
    app = screen.start(command, env=screen.env | variables, stdout=subprocess.PIPE, text=True)
    screen.window("strips")
    return app


@pytest.mark.parametrize("variables", [{}, {"XCURSOR_PATH": "/nonexistent"}], ids=["theme, if any", "built-in font"])
def test_the_cursor_follows_what_the_pointer_is_over(screen, variables):
    start_app(screen, **variables)
    with screen.windows() as system:
        for strip, (name, shape) in enumerate(CURSORS.items()):

            def shows(strip=strip, shape=shape):
                area = screen.window("strips")
                screen.xdotool("mousemove", area.x + 50 * strip + 25, area.center.y)
                return system.cursor() is shape

            assert wait_for(shows, f"{name} to be read as {shape}")


def test_a_window_manager_is_waited_for_until_it_answers_and_not_only_until_it_is_announced(screen):
    with screen.windows() as system:
        screen.manager.send_signal(signal.SIGSTOP)
        assert (bool(screen.xdotool("get_num_desktops")), system.wait_for_manager(0.2)) == (True, False)
        screen.manager.send_signal(signal.SIGCONT)
        assert (system.wait_for_manager(PATIENCE), system.windows()) == (True, [])


def test_the_cursor_is_unknown_without_xfixes():
    from screenbot.desktop.x11_cursor import X11Cursor

    assert X11Cursor(Mock(query_extension=lambda _: None)).shape() is Cursor.UNKNOWN


@pytest.mark.parametrize(("program", "is_browser"), [("firefox", True), ("game", False)])
def test_a_browser_is_known_by_its_window_class(screen, program, is_browser):
    start_app(screen, program)
    with screen.windows() as system:
        assert [window.is_browser for window in system.windows()] == [is_browser]


def test_keys_and_scrolls_reach_the_app_and_are_heard_beside_the_stop_key(screen):
    app = start_app(screen)
    command = [sys.executable, "-c", BOT, *map(checked_key, KEYS)]
    bot = subprocess.run(command, env=screen.env, capture_output=True, text=True, timeout=PATIENCE)
    assert bot.stdout.split() == ["1", "1", "-1", *KEYS, "stopped"], bot.stderr
    expected = ["button 5", "button 5", "button 4", *KEYS.values()]
    assert [app.stdout.readline().strip() for _ in expected] == expected

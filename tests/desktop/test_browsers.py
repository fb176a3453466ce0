import pytest
from pydantic import TypeAdapter

from screenbot.desktop.base import Window
from screenbot.desktop.browsers import is_browser

BROWSERS = (
    "Chromium, Chromium-browser, Google-chrome, firefox-esr, firefox_firefox, org.mozilla.firefox, Brave-browser, "
    "Microsoft-edge, Vivaldi-stable, org.gnome.Epiphany, chrome.exe, msedge.exe, Google Chrome, Safari, Opera GX"
)


@pytest.mark.parametrize("program", BROWSERS.split(", "))
def test_browsers_are_known_on_each_platform(program):
    assert is_browser(program)


@pytest.mark.parametrize("program", ["", "Tk", "Code", "electron.exe", "msedgewebview2.exe", "Arcade", "chrome_xo.py"])
def test_other_programs_are_not(program):
    assert not is_browser(program)


def test_a_window_recorded_without_the_field_still_loads():
    recorded = '{"id": 1, "title": "game", "area": [0, 0, 9, 9], "frame": [0, 0, 9, 9], "owner": 7, "is_popup": false}'
    assert TypeAdapter(Window).validate_json(recorded).is_browser is False

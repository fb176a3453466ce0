"""The manual's examples do what it says."""

import re
import shlex

import pytest
import typer

from screenbot.cli.app import app
from screenbot.loop.states import TRANSITIONS, State
from tests.support.manual import PAGES, commands_in, run_python_in
from tests.support.paths import ROOT
from tests.support.screen import run_screenbot

TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ screenbot (.*)\n(.*\n)", TEXT, re.M))
def test_a_command_prints_what_is_shown(command, output):
    assert run_screenbot(*shlex.split(command)).out == output


@pytest.mark.parametrize("words", [command for page in PAGES for command in commands_in(page)], ids=" ".join)
def test_every_command_has_its_options(words):
    """The README's and the walk-throughs' are run in tests/end_to_end."""
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    assert command.make_context("screenbot", words).args == []


def test_the_python_example_passes():
    assert run_python_in(ROOT / "docs/recordings.md") == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_diagram_shows_the_states_and_transitions_of_the_code():
    drawn = set(re.findall(r"^ +(\w+) --> (\w+): (.*)$", TEXT, re.M))
    listed = {(a.__name__, b.__name__, why) for a, onward in TRANSITIONS.items() for b, why in onward.items()}
    general = {"InGame", "Obscured", "Paused", "Stopped"}
    assert {line for line in drawn if not general & {*line}} == listed
    assert {name for line in drawn for name in line[:2]} == {"InGame", *(s.__name__ for s in State.__subclasses__())}

"""The manual's pages, and the commands that they give."""

import re
import shlex

from tests.support.paths import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]


def commands_in(page):
    """Each as screenbot's arguments."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
    lines = re.findall(r"^(?:screenbot|python3 run\.py) (?!test)(.*)", blocks, re.M)
    return [shlex.split(line.partition(" > ")[0], comments=True) for line in lines]


def readme_command(*start):
    return next(command for command in commands_in(README) if tuple(command[: len(start)]) == start)


def run_python_in(page):
    """Run the tests in a page's example, and say how many there are."""
    example = {}
    exec(re.search(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S)[1], example)
    return len([test() for name, test in example.items() if name.startswith("test_")])

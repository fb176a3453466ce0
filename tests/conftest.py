import shutil

import pytest

from screenbot.profiles.home import Home
from tests.support.screen import private_screen


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's profiles. The name is awkward on purpose."""
    root = tmp_path / "дом 井"
    monkeypatch.setenv("SCREENBOT_HOME", str(root))
    for variable in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):  # the tests bring their own X servers
        monkeypatch.delenv(variable, raising=False)
    return Home(root)


@pytest.fixture
def screen():
    if missing := [program for program in ("Xvfb", "openbox", "xdotool") if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}; `python3 run.py test` installs them on Debian and Ubuntu")
    with private_screen() as screen:
        yield screen

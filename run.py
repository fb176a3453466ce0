#!/usr/bin/env python3
"""Set up everything that screenbot needs, then run it.

python3 run.py demo [OPTIONS]     watch the bot learn the practice game and play it
python3 run.py test [OPTIONS]     run the tests; the options go to pytest
python3 run.py COMMAND [OPTIONS]  any other screenbot command
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# Debian packages, each with a file that shows it is there.
SCREEN_LIBRARIES = {
    "libxcb1": "libxcb.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render0": "libxcb-render.so.0",
    "libxcb-shm0": "libxcb-shm.so.0",
    "libxcb-xfixes0": "libxcb-xfixes.so.0",
}
VIRTUAL_SCREEN = {"xvfb": "Xvfb", "openbox": "openbox"}
TEST_PROGRAMS = {"xdotool": "xdotool"}
TEST_WORKERS = "3"  # many tests mostly wait for a game, so this suits two cores as well
FONTS = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf")


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if arguments else 2
    if sys.version_info < OLDEST_PYTHON:
        return fail(f"expected Python 3.11 or newer, but this is {sys.version.split()[0]}")
    testing = arguments[0] == "test"
    try:
        install_system_packages(missing_packages(arguments[0]))
        make_environment("ultimate,dev" if testing else "ultimate")
        if testing:
            return subprocess.call([PYTHON, "-m", "pytest", "-n", TEST_WORKERS, *arguments[1:]], cwd=ROOT)
        return run_to_its_end([str(PYTHON), "-m", "screenbot", *arguments])
    except subprocess.CalledProcessError as error:
        return fail(f"set-up stopped because this failed: {' '.join(map(str, error.cmd))}")
    except KeyboardInterrupt:
        return 130


def missing_packages(command: str) -> list[str]:
    if sys.platform != "linux":
        return []
    needs_virtual_screen = command == "test" or (command == "demo" and not os.environ.get("DISPLAY"))
    programs = (VIRTUAL_SCREEN if needs_virtual_screen else {}) | (TEST_PROGRAMS if command == "test" else {})
    present = {package: shutil.which(program) is not None for package, program in programs.items()}
    present |= {
        package: succeeds(f"import ctypes; ctypes.CDLL({file!r})") for package, file in SCREEN_LIBRARIES.items()
    }
    present |= {"python3-tk": succeeds("import tkinter"), "python3-venv": succeeds("import ensurepip")}
    present["fonts-dejavu-core"] = command != "test" or FONTS.exists()
    return [package for package, is_there in present.items() if not is_there]


def succeeds(code: str) -> bool:
    return subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not all(map(shutil.which, [*as_root, "apt-get"])):
        say(f"these may be needed, and cannot be installed from here (Debian's names): {' '.join(packages)}")
        return
    say(f"installing system packages: {' '.join(packages)}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)  # one dead source is no reason to stop
    subprocess.check_call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr)


def make_environment(extra: str) -> None:
    """Only the first time, and again when the dependencies change or the checkout moves."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:12]
    stamp = ENVIRONMENT / f"installed-{recipe}-{extra}"
    if stamp.exists() and PYTHON.exists():
        return
    say(f"installing Python packages into {ENVIRONMENT}")
    subprocess.check_call([sys.executable, "-m", "venv", ENVIRONMENT], stdout=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr)
    stamp.touch()


def run_to_its_end(command: list[str]) -> int:
    """Ctrl+C is the bot's to handle: it releases the button and prints its summary."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    with subprocess.Popen(command) as bot:
        try:
            return bot.wait()
        except KeyboardInterrupt:
            return bot.wait()


def say(text: str) -> None:
    print(f"run.py: {text}", file=sys.stderr, flush=True)


def fail(text: str) -> int:
    say(text)
    return 3


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

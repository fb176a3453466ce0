import os
import subprocess
import sys

from tests.support.paths import FIXTURES

# Stops before onnxruntime is loaded if it would report, so that a failing test sends nothing either.
READ_A_MENU = """
import os, sys
from pathlib import Path

class Guard:
    def find_spec(name, *_):
        if name == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            sys.exit("onnxruntime was about to be imported with its telemetry on")

sys.meta_path.insert(0, Guard)
from screenbot.vision import images, ocr
print(*(label.text for label in ocr.read_labels(images.load_image(Path(sys.argv[1])))), "onnxruntime" in sys.modules)
"""


def test_reading_text_sends_no_telemetry_and_stores_no_device_id(tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env |= {"HOME": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", READ_A_MENU, FIXTURES / "practice/menu.png"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.stdout.endswith("Play the computer Two players True\n"), done.stderr
    assert list(tmp_path.iterdir()) == []

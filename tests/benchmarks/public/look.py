"""look GAME ACTION...: tries a packed game without the bot, and prints its board. `shot` saves a picture."""

import sys
from pathlib import Path

from tests.benchmarks.public.rig import Rig

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with Rig(folder, folder / "look") as rig:
        rig.open()
        for number, action in enumerate(["shot", *sys.argv[2:]]):
            picture = rig.out / f"{number}.png"
            rig.photograph(picture) if action == "shot" else rig.act(action)
            print(picture if action == "shot" else action, rig.board())
        print(*rig.events(), sep="\n")

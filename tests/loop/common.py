"""What the loop's tests share: a small look, and a game that queues clicks."""

from tests.seeded.game import SeededGame
from tests.seeded.look import Look

SMALL = Look(cell=(70, 70))


def our_moves(rig):
    return [entry["cell"] for entry in rig.log if entry.get("ours")]


class Queues(SeededGame):
    """While it is frozen it repaints nothing, and afterwards it plays the clicks that came meanwhile."""

    queued, thaws = (), 0

    def _click(self, point):
        self.queued = (*self.queued, point)
        self.tick(self.now)

    def tick(self, now):
        self.now = now
        if now >= self.thaws:
            super().tick(now)
            queued, self.queued = self.queued, ()
            for point in queued:
                super()._click(point)

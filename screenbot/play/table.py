"""What every part of the loop works with."""

from dataclasses import dataclass

from screenbot.play.events import Report
from screenbot.play.eye import Eye
from screenbot.play.stage import Stage
from screenbot.profiles.profile import Profile


@dataclass(frozen=True)
class Table:
    stage: Stage
    eye: Eye
    profile: Profile
    report: Report

    def watch_command(self) -> str:
        """The command that teaches what the bot could not work out."""
        return f"`screenbot calibrate {self.profile.name} --watch`"

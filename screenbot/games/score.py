"""A tally of results."""

from dataclasses import dataclass

from screenbot.games.classic import Result


@dataclass
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unknown: int = 0

    def __str__(self) -> str:
        return f"won: {self.wins}, drawn: {self.draws}, lost: {self.losses}, unknown: {self.unknown}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses + self.unknown

    def add(self, result: Result) -> None:
        self.wins += result == "win"
        self.draws += result == "draw"
        self.losses += result == "loss"
        self.unknown += result == "unknown"


def as_clock(seconds: float) -> str:
    """How long a run has lasted, as H:MM:SS."""
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"

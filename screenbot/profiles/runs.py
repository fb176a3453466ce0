"""One line for each run of a profile: when, for how long, with what score, and why it stopped."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field, NonNegativeInt

from screenbot.games.score import Score, as_clock

MOST_RUNS = 1000  # kept; three years of nights
LONGEST_REASON = 600  # letters; with the number of runs, it bounds the file
UNFINISHED = "not known: it is still running, or was killed"


class RunLine(BaseModel):
    started: AwareDatetime  # to the microsecond, which tells one run from another
    seconds: float = Field(0, ge=0, allow_inf_nan=False)
    wins: NonNegativeInt = 0
    draws: NonNegativeInt = 0
    losses: NonNegativeInt = 0
    unknown: NonNegativeInt = 0
    abandoned: NonNegativeInt = 0
    against: Literal["computer", "person"] = "computer"
    stopped: str = UNFINISHED

    def __str__(self) -> str:
        score = Score(self.wins, self.draws, self.losses, self.unknown)
        whom = " against a person" * (self.against == "person")
        return (
            f"{self.started:%Y-%m-%d %H:%M}  {as_clock(self.seconds)}  games: {score.games}{whom}, {score}; "
            f"abandoned: {self.abandoned}; {self.stopped}"
        )


class RunsFile(BaseModel):
    format: Literal[1]
    runs: list[RunLine]  # the oldest first

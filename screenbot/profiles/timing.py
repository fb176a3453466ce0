"""How quick one app is, learned by playing it. Times are in seconds."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from screenbot.games.classic import Result

Seconds: TypeAlias = Annotated[float, Field(ge=0, le=600)]

SAFE_HOLD = 0.08  # games that poll the button miss a click held under 20-50 ms
HOLDS = (0.01, 0.3)  # the shortest tried, and the longest short of a long-press gesture
UNKNOWN_OPENING = 2.0
LONGEST_OPENING = 6.0  # waited for on an empty board, unless a later opening has been seen
UNKNOWN_CONFIRM = 2.5  # a game that thinks before it repaints can take this long to show our mark
FIRST_THOUGHT = 8.0  # and this long for the first; the slowest seen took 3 on a busy machine
HICCUP = 1.0  # a busy machine can hold up any repaint by this much
TRIAL_GAMES = 5  # a coin-toss opener goes unnoticed for this many games 1 time in 32
MARGIN = 1.5  # on every learned time
FADE = 0.97  # a slow case counts for this much less with each quicker one; it has to outlast a game


class Timing(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hold: float = Field(SAFE_HOLD, ge=0, le=2, description="how long the button is held")
    drops_clicks: bool = Field(False, description="true stops the hold from being shortened")
    pause: Seconds = Field(0, description="from seeing the reply to clicking")
    confirm: Seconds = Field(0, description="from a click to its mark")
    animation: Seconds = Field(0, description="from the first trace of a mark to the whole of it")
    reply: Seconds = Field(0, description="from our mark to the opponent's")
    opening: Seconds = Field(0, description="from an empty board to the opponent's first mark")
    games: int = Field(0, ge=0, description="games timed so far")
    endings: list[Result] = Field([], description="results after which the app was left alone to restart")

    @property
    def on_trial(self) -> bool:
        return self.games < TRIAL_GAMES

    def opening_wait(self, *, cautious: bool) -> float:
        """How long the opponent is given to open before the bot does."""
        longest = LONGEST_OPENING if self.opening or self.on_trial else UNKNOWN_OPENING
        learned = max(self.opening * MARGIN + 0.1 * bool(self.opening), min(self.reply * MARGIN, longest))
        return max(learned, UNKNOWN_OPENING) if cautious or self.on_trial else learned

    def confirm_wait(self) -> float:
        """How long a click is given to show."""
        return max(2 * self.confirm + HICCUP, UNKNOWN_CONFIRM if self.games == 0 else 0)

    def repeat_wait(self, attempts: int, *, is_first_move: bool) -> float:
        """How long until a click is repeated. A game that searches every line is slowest on the first move."""
        is_untimed = self.games == 0 and is_first_move and attempts == 1
        return FIRST_THOUGHT if is_untimed else self.confirm_wait() * min(attempts, 2)

    def note(self, what: Literal["confirm", "animation", "reply", "opening"], seconds: float) -> None:
        setattr(self, what, round(min(max(seconds, FADE * getattr(self, what)), 600), 3))

    def note_game(self) -> None:
        self.games += 1
        # Only once the confirm time is known does a click that proves too short cost little.
        if not self.drops_clicks and self.games >= TRIAL_GAMES:
            self.hold = max(HOLDS[0], round(self.hold / 2, 3))

    def note_dropped_click(self, *, is_habit: bool) -> None:
        """A repeat of a click worked: the first was too short, or came too soon, or was just lost."""
        if is_habit and self.hold >= SAFE_HOLD:
            self.pause = min(round(self.pause + 0.25, 3), 1.0)
        self.hold, self.drops_clicks = max(self.hold, SAFE_HOLD), True

    def hold_for(self, attempt: int) -> float:
        return self.hold if attempt == 0 else max(self.hold, min(SAFE_HOLD * 2 ** (attempt - 1), HOLDS[1]))

"""The shape of a profile's TOML file."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, model_validator

from screenbot.profiles.graph import BACK, GAME, MOST_LINKS, MOST_SCREENS, MOST_STEPS, Action, ScreenKind, Shown
from screenbot.profiles.keys import checked_key
from screenbot.profiles.own_times import TimingTable
from screenbot.profiles.timing import Seconds

FORMAT = 2
MOST_PICTURES = 16  # for one mark

PictureName: TypeAlias = Annotated[str, Field(pattern=r"^\w[\w .-]*$", max_length=100)]
Coordinate: TypeAlias = Annotated[int, Field(ge=-100_000, le=100_000)]
Length: TypeAlias = Annotated[int, Field(ge=12, le=100_000)]
Box: TypeAlias = tuple[Coordinate, Coordinate, Length, Length]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class WindowTable(Table):
    title: str | None = Field(None, min_length=1, description="part of the game window's title")
    other_titles: list[Annotated[str, Field(min_length=1)]] | None = Field(
        None, description="whole titles that it has had"
    )
    region: Box | None = Field(None, description="where on the screen to look: x, y, width, height")


class BoardTable(Table):
    picture: PictureName = Field(description="the empty board; each cell's part is its empty template")
    at: tuple[Coordinate, Coordinate] | None = Field(None, description="where it was last seen on the screen")
    cells: list[Box] = Field(min_length=9, max_length=81, description="x, y, width, height in the picture")


class RulesTable(Table):
    won_boards: Literal["closed", "playable"] = Field("closed", description="closed or playable")
    drawn_boards_count_for: Literal["nobody", "both"] = Field("nobody", description="nobody or both")
    without_a_line: Literal["drawn", "most-boards"] = Field("drawn", description="drawn or most-boards")


class MarksTable(Table):
    x: list[PictureName] = Field([], max_length=MOST_PICTURES)
    o: list[PictureName] = Field([], max_length=MOST_PICTURES)
    empty: PictureName | None = Field(None, description="your own picture of a free cell")
    side: Literal["X", "O"] | None = Field(None, description="the bot's mark in the last game")
    side_varies: bool = False


class IndicatorTable(Table):
    picture: PictureName = Field(description="as it looks on the bot's turn")
    at: tuple[Coordinate, Coordinate] = Field(description="from the corner of the board")


class StepTable(Table):
    do: Action = Field(description="press, type, key, board, scroll, wait or relaunch")
    label: str | None = None
    icon: str | None = None
    choice: bool | None = None
    text: str | None = Field(None, pattern=r"^[ -~]+$", max_length=100)
    notches: int | None = Field(None, ge=-100, le=100)
    picture: PictureName | None = None
    at: tuple[Coordinate, Coordinate] | None = Field(None, description="from the corner of the window")
    click: tuple[Coordinate, Coordinate] | None = None
    shown: Shown | None = Field(None, description="afterwards, always, on-empty-board or in-list")
    key: str | None = None
    seconds: Seconds = 0

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.do == "press" and (self.picture is None or self.at is None):
            raise ValueError("a press step needs `picture` and `at`")
        if self.do == "key":
            self.key = checked_key(self.key or "")
        if self.do == "type" and self.text is None:
            raise ValueError("a type step needs `text`")
        if self.do == "scroll" and not self.notches:
            raise ValueError("a scroll step needs `notches`")
        return self


class LinkTable(Table):
    to: str = GAME
    worked: int = Field(0, ge=0)
    failed: int | None = Field(None, ge=0)
    taught: bool | None = None
    steps: list[StepTable] = Field(min_length=1, max_length=MOST_STEPS)


class ScreenTable(Table):
    name: str = Field(min_length=1)
    kind: ScreenKind = Field(description="result, menu, board or prompt")
    words: list[str] = []
    asks: str | None = None
    useless: list[str] | None = None
    links: list[LinkTable] = Field([], max_length=MOST_LINKS)


class ProfileFile(Table):
    format: Literal[1, 2]
    game: Literal["classic", "ultimate"] = "classic"
    rules: RulesTable | None = None
    window: WindowTable = WindowTable()
    board: BoardTable
    marks: MarksTable = MarksTable()
    timing: TimingTable = TimingTable()
    indicator: IndicatorTable | None = None
    restart: list[StepTable] = Field([], max_length=MOST_STEPS)
    screens: list[ScreenTable] = Field([], max_length=MOST_SCREENS)

    @model_validator(mode="after")
    def _has_distinct_screens(self) -> Self:
        names = [GAME, BACK, *(screen.name for screen in self.screens)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"expected each screen to have a name of its own, but {repeated[0]!r} is taken")
        return self

    @model_validator(mode="after")
    def _fits_its_game(self) -> Self:
        cells = 81 if self.game == "ultimate" else 9
        if len(self.board.cells) != cells:
            raise ValueError(f"expected {cells} board.cells for the {self.game} game, got {len(self.board.cells)}")
        return self

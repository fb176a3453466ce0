"""The questions of a manual calibration."""

from contextlib import closing

from screenbot.calibrate.board_picker import BoardPicker
from screenbot.calibrate.given_board import GivenBoard
from screenbot.calibrate.picker import Picker
from screenbot.calibrate.pointed import PointedStep
from screenbot.geometry import Rect
from screenbot.profiles.graph import Step
from screenbot.vision.images import Shot


def ask_for_board(shot: Shot, given: GivenBoard) -> None:
    with closing(BoardPicker(shot, given)) as picker:
        picker.ask_for_board()


def ask_about_game(shot: Shot, given: GivenBoard) -> tuple[list[PointedStep], Rect | None]:
    """The board, into `given`; the restart steps and the turn indicator."""
    with closing(BoardPicker(shot, given)) as picker:
        picker.ask_for_board()
        steps: list[PointedStep] = []
        while control := picker.ask(
            "Click the next control, or press Enter if that is all."
            if steps
            else "Click the control that starts the next game. If it comes later, or after a message, press Enter."
        ):
            steps.append(PointedStep(Step("press"), control))
        indicator = picker.ask("Drag a box round the sign that it is your turn, or press Enter if there is none.")
    return steps, indicator if indicator and indicator.area > 1 else None


def ask_for_step(scene: Shot) -> PointedStep | None:
    with closing(Picker(scene)) as picker:
        control = picker.ask("The game is over. Click what to press next, or press Enter to let the bot read.")
    return PointedStep(Step("press"), control) if control else None

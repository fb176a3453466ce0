"""Plays somebody else's tic-tac-toe app from pixels alone.

The command line and the names below are the public interface; every module in this package is internal.
"""

from screenbot.api import read, replay
from screenbot.errors import ReplayError, ScreenbotError
from screenbot.step import Step

__all__ = ["ReplayError", "ScreenbotError", "Step", "read", "replay"]

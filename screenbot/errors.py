"""Failures that end a command with a message and an exit status, never a traceback."""


class ScreenbotError(Exception):
    """Says what was expected, what was seen and what to do next."""

    exit_status = 1


class StuckError(ScreenbotError):
    """There is no window or board, or no safe way to go on."""


class ReplayError(ScreenbotError, AssertionError):
    """A replay differs from its recording."""


class BadInputError(ScreenbotError):
    """An argument or a file cannot be used."""

    exit_status = 2


class DesktopError(ScreenbotError):
    """This desktop cannot be captured or clicked."""

    exit_status = 3


class StoppedError(ScreenbotError):
    """The user asked for a stop."""

    exit_status = 130


def stop_reason(error: BaseException) -> str:
    """Why a run has ended with this exception."""
    if isinstance(error, KeyboardInterrupt):
        return str(error) or "stopped by the user"
    return str(error) if isinstance(error, ScreenbotError) else f"failed with {error!r}"

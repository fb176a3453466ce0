"""The `doctor` command."""

import typer

from screenbot.cli.reporter import printable
from screenbot.errors import DesktopError


def doctor() -> None:
    """Check capture, pointer, permissions and scale on this desktop."""
    from screenbot.desktop.checkup import examine

    status = 0
    for finding in examine():
        verdict = "ok" if finding.cure is None else "FAIL" if finding.is_fatal else "note"
        print(printable(f"{verdict:4}  {finding.subject}: {finding.text}" + f". {finding.cure}" * bool(finding.cure)))
        status = DesktopError.exit_status if verdict == "FAIL" else status
    raise typer.Exit(status)

"""Opens the window. Qt is imported only once it is known to be able to start."""

from pathlib import Path

from desktop_app.ui.shell.requirements import check_qt


def open_window(file: str | None) -> int:
    """Run until the window closes, and return the exit status."""
    check_qt(needs_display=True)

    from desktop_app.ui.shell.application import run

    return run(Path(file) if file else None)

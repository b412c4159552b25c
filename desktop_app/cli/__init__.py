"""The `oddsmith` command.

Each command is a module here with `add_arguments(parser)` and `run(arguments)`. Only the one asked for is imported,
which keeps start-up short and Qt out of the commands that don't draw.
"""

import argparse
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from desktop_app import __version__
from desktop_app.model.basics.errors import InputError

# Command -> (module, summary).
COMMANDS = {
    "calc": ("calc", "exact odds of the matchups in a file"),
    "dice": ("dice", "exact distribution of a dice expression"),
    "import": ("importing", "units in a roster, text list, spreadsheet or catalogues"),
    "download": ("download", "newest catalogues or stratagems of a game, from the network"),
    "matrix": ("matrix", "odds of every attacker against every target"),
    "advise": ("advise", "weapon order, re-rolls and buffs for a matchup"),
    "plan": ("plan", "best plan for a turn: who attacks what, in which order"),
    "fight": ("fight", "losses of both sides in a melee that hits back"),
    "ability": ("ability", "readings of abilities written as prose"),
}
BAD_INPUT = 2
_YOUNG_OBJECTS = 200_000  # Between searches for garbage. Python's 700 cost a large matrix a sixth of its time.


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, or open the window; return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    # The matrices are small. On a busy machine numpy's threads wait for each other, and take many times as long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console may lack a letter in a unit's name. A pipe needn't, though Windows would make it cp1252.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        if words and words[0] in COMMANDS:
            _run_command(words[0], words[1:], own_process=argv is None)
            sys.stdout.flush()  # A closed pipe shows only now if the output was short.
            return 0
        return _open_window(words)
    except InputError as error:
        print(f"oddsmith: {error}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:  # EINVAL is how Windows says it.
            raise
        # The reader, such as `head`, has left; without this Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run_command(name: str, words: list[str], *, own_process: bool) -> None:
    module_name, summary = COMMANDS[name]
    if own_process:  # Imports leave no garbage, and searching them for it takes a tenth of a short command's time.
        gc.disable()
    command = import_module(f"{__name__}.{module_name}")
    if own_process:
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.enable()
    verb = "Get" if name == "download" else "Print"
    parser = argparse.ArgumentParser(prog=f"oddsmith {name}", description=f"{verb} the {summary}.")
    command.add_arguments(parser)
    if getattr(command, "TAKES_DASHED_TEXT", False):
        words = _options_first(words)
    command.run(parser.parse_args(words))
    if own_process:  # Python would search all that is left for garbage, just before it exits.
        gc.freeze()


def _options_first(words: list[str]) -> list[str]:
    """Puts "--" before all but the flags, so that text such as -2d4+1 is not taken for one."""
    if "--" in words:
        return words
    flags = [word for word in words if re.fullmatch(r"-h|--[a-z]{2,}(-[a-z]+)*", word)]
    return [*flags, "--", *(word for word in words if word not in flags)]


def _open_window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="oddsmith",
        usage="oddsmith [FILE]\n       oddsmith COMMAND ...",
        description="Exact odds for tabletop games. With no command, opens the window.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a workspace, matchup, army list or chart to open")
    parser.add_argument("--version", action="version", version=f"oddsmith {__version__}")
    arguments = parser.parse_args(words)

    from desktop_app.ui.shell.requirements import check_qt

    check_qt(needs_display=True)  # Before Qt is imported, since it would abort.
    gc.disable()  # Imports leave no garbage, and the window collects on a timer.

    from desktop_app.ui.shell.application import run

    return run(arguments.file)

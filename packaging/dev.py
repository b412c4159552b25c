"""Runs, tests and builds Oddsmith. It needs only Python 3.11 or later, and installs the rest inside the checkout.

usage: python packaging/dev.py TASK [ARGUMENTS]

  run          open the window, or run a command: run dice 3d6
  test         run the tests; arguments go to pytest
  check        lint, formatting, types and import contracts; arguments go to ruff check
  bench        run every benchmark, or those named: bench dice
  build        make the installable app for this system, in dist
  smoke        try the built app as a user would
  wine         on Linux, run test, build, smoke or python for Windows: wine test tests/cli
  screenshots  draw the manual's pictures again
  lock         bring requirements.lock in line with pyproject.toml; arguments go to uv pip compile
"""

import os
import subprocess
import sys
from collections.abc import Callable

if sys.version_info < (3, 11):  # noqa: UP036 - An older Python may be asked to run this file.
    sys.exit(f"Oddsmith needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

from environment import LOCK, PYTHON, ROOT, find_uv, prepare
from qt_libraries import supply_qt

SCRIPTS = {"build": "build_app.py", "smoke": "smoke.py", "screenshots": "screenshots.py"}


def run(arguments: list[str]) -> int:
    prepare(development=False)
    supply_qt(window="DISPLAY" in os.environ, command=arguments)
    # The working folder stays the user's, and -P keeps its files from being imported.
    command = [str(PYTHON), "-P", "-m", "desktop_app", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    prepare_offscreen()
    return python("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)


def check(arguments: list[str]) -> int:
    prepare(development=True)
    statuses = [
        python("-m", "ruff", "check", *arguments),
        python("-m", "ruff", "format", "--check"),
        python("-m", "mypy"),
        subprocess.call([PYTHON.with_name("lint-imports")], cwd=ROOT),
    ]
    return int(any(statuses))


def bench(arguments: list[str]) -> int:
    known = sorted(path.stem.removeprefix("bench_") for path in ROOT.glob("tests/benchmarks/bench_*.py"))
    names = [word.removeprefix("bench_") for word in arguments] or known
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"No such benchmark: {', '.join(unknown)}. Choose from {', '.join(known)}.")
    prepare_offscreen()
    statuses = []
    for name in names:
        print("\n==", name, flush=True)
        statuses.append(python("-c", f"from tests.benchmarks.bench_{name} import main; main()"))
    return int(any(statuses))


def lock(arguments: list[str]) -> int:
    # This format names no package index, so the file serves behind any mirror.
    options = ["--group", "dev", "--universal", "--python-version", "3.11", "--generate-hashes", "--no-header"]
    command = [find_uv(), "pip", "compile", "pyproject.toml", *options, "--quiet", "--output-file", LOCK.name]
    return subprocess.call([*command, *arguments], cwd=ROOT)


def wine(arguments: list[str]) -> int:
    import wine as windows

    tasks: dict[str, Callable[[list[str]], int]] = {
        "test": windows.test,
        "build": lambda rest: windows.python(["packaging/build_app.py", *rest]),
        "smoke": lambda rest: script("smoke.py", ["--wine", *rest]),
        "python": windows.python,
    }
    if not arguments or arguments[0] not in tasks:
        sys.exit(f"After wine, choose from {', '.join(tasks)}.")
    windows.prepare_wine()
    return tasks[arguments[0]](arguments[1:])


def script(name: str, arguments: list[str]) -> int:
    prepare(development=True)
    supply_qt(window=True)
    return subprocess.call([PYTHON, ROOT / "packaging" / name, *arguments], cwd=ROOT)


def prepare_offscreen() -> None:
    prepare(development=True)
    supply_qt(window=False)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":  # Offscreen, Qt doesn't ask Windows for its fonts.
        os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")


def python(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT)


def main(words: list[str]) -> int:
    tasks = {task.__name__: task for task in (run, test, check, bench, lock, wine)}
    task = words[0] if words else ""
    if task in tasks:
        return tasks[task](words[1:])
    if task in SCRIPTS:
        return script(SCRIPTS[task], words[1:])
    asked_for_help = task in ("-h", "--help")
    print(__doc__, file=sys.stdout if asked_for_help else sys.stderr)
    return 0 if asked_for_help else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

"""Gathers the licences of all that the built app holds."""

import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from contents import is_system_library

_KEPT_LICENCES = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_QT_WHEELS = ("pyside6_essentials", "shiboken6")  # They carry no licence text.
_QT = """Qt, PySide6 and Shiboken are Copyright (C) The Qt Company Ltd. and other contributors.
They are used under the GNU Lesser General Public License, version 3, which follows with the
General Public License that it extends. They are separate shared libraries here, and you may
replace them. Their source code is at https://code.qt.io.

Qt has other projects' code built in. The licences of the main ones come next; the whole list
is at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def write_notices(path: Path, contents: Iterable[tuple[str, str]]) -> None:
    """`contents` is each bundled file or module: its name, and the path it was taken from."""
    contents = list(contents)
    sections = [
        (f"Python {platform.python_version()}", _python_licence()),
        *_packages({Path(source) for _, source in contents}),
        *((f"{file.stem}, in Qt", _read(file)) for file in sorted(_KEPT_LICENCES.glob("*.txt"))),
        *(
            (name, _system_licence(Path(source)))
            for name, source in sorted(contents)
            if is_system_library(name, source) and not name.startswith("libpython")
        ),
    ]
    listing = "".join(f"  {title}\n" for title, _ in sections)
    texts = "".join(f"\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections)
    path.write_text(f"Oddsmith includes this software. The licences follow.\n\n{listing}{texts}", encoding="utf-8")


def _packages(sources: set[Path]) -> Iterator[tuple[str, str]]:
    qt = []
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        name, title = package.name.lower().replace("-", "_"), f"{package.name} {package.version}"
        # PyInstaller's own part is the program that starts Python, and its start-up hooks.
        if name == "oddsmith" or not (name.startswith("pyinstaller") or sources.intersection(_files(package))):
            continue
        if name in _QT_WHEELS:
            qt.append(title)
        else:
            yield title, _licences(package)
    if qt:
        # The two GNU texts are the same for every project, and gmpy2 ships both.
        gnu = [file for file in _files(metadata.distribution("gmpy2")) if file.name.startswith("COPYING")]
        yield f"Qt, {', '.join(qt)}", "\n\n".join([_QT, *map(_read, sorted(gnu, reverse=True))])


def _files(package: metadata.Distribution) -> list[Path]:
    return [Path(str(file.locate())) for file in package.files or ()]


def _licences(package: metadata.Distribution) -> str:
    files = [
        Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    if not files:
        raise SystemExit(f"{package.name} would be shipped without a licence text: its wheel has none.")
    return "\n\n".join(dict.fromkeys(map(_read, files)))


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).exists():
            return _read(file)
    raise SystemExit("This Python has no LICENSE.txt to ship with it.")


def _system_licence(library: Path) -> str:
    """Debian keeps it under the package's name, also in a private copy that dpkg doesn't know of."""
    root = next((folder.parent for folder in library.parents if folder.name == "usr"), Path("/"))
    stem = library.name.partition(".so")[0]
    candidates = [
        *(root / f"usr/share/doc/{package}/copyright" for package in _debian_owners(library)),
        *sorted(root.glob(f"usr/share/doc/{stem}[0-9]*/copyright")),
    ]
    if file := next(filter(Path.is_file, candidates), None):
        return _read(file)
    raise SystemExit(f"No licence text was found for {library}. Build on Debian or Ubuntu.")


def _debian_owners(library: Path) -> list[str]:
    try:
        answer = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True)
    except OSError:
        return []
    return [line.partition(":")[0] for line in answer.stdout.splitlines()]


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")

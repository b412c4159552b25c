"""Says in plain words what Qt lacks on this system, where Qt itself would abort.

The checks load only what Qt is about to load, so they cost next to nothing. The launcher and the Debian package read
the same tables, before any dependency is installed: import nothing here but the standard library and the errors.
"""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from desktop_app.model.basics.errors import InputError

# Library -> the Debian package that holds it. Qt links to these even when it draws no window.
BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
FONT_PACKAGE = "fonts-dejavu-core"
_INSTALL = "On Debian or Ubuntu, run: sudo apt install"
_NO_WINDOW_NEEDED = "The commands work without one: see oddsmith --help."


def check_qt(*, needs_display: bool) -> None:
    """Raise `InputError` if Qt can't start."""
    if sys.platform == "linux":
        problem = _lack_of(BASE_LIBRARIES) or _lack_of_fonts() or (_lack_of_display() if needs_display else None)
        if problem:
            raise InputError(problem)


def missing_libraries(libraries: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in libraries.items() if _load(name) is None}


def has_font() -> bool:
    fontconfig = _load("libfontconfig.so.1")
    if fontconfig is None:
        return False
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)  # A font set begins with its count.
    fonts = fontconfig.FcConfigGetFonts(None, 0)
    return bool(fonts) and fonts[0] > 0


def _load(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None


def _lack_of(libraries: dict[str, str]) -> str | None:
    missing = missing_libraries(libraries)
    if not missing:
        return None
    what = "a system library that is" if len(missing) == 1 else "system libraries that are"
    return f"Qt needs {what} not installed: {', '.join(missing)}.\n{_INSTALL} {' '.join(missing.values())}"


def _lack_of_fonts() -> str | None:
    return None if has_font() else f"No font is installed, so no text can be drawn.\n{_INSTALL} {FONT_PACKAGE}"


def _lack_of_display() -> str | None:
    """Says what is missing if no display can be opened. Qt tries its platforms in turn, so one is enough."""
    chosen = [entry.partition(":")[0].lower() for entry in os.environ.get("QT_QPA_PLATFORM", "").split(";") if entry]
    if not chosen:
        on_wayland = "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"
        chosen = ["wayland", "xcb"] if on_wayland else ["xcb"]
    problems = []
    for platform in chosen:
        problem = _platform_problem(platform)
        if problem is None:
            return None
        problems.append(problem)
    return "\n".join(problems)


def _platform_problem(platform: str) -> str | None:
    if platform == "xcb":
        return _x11_problem()
    if platform.startswith("wayland"):
        return _wayland_problem()
    qt = find_spec("PySide6")
    if qt and qt.origin and not (Path(qt.origin).parent / f"Qt/plugins/platforms/libq{platform}.so").exists():
        return f'QT_QPA_PLATFORM asks for "{platform}", which this copy of Qt does not have. Unset it.'
    return None


def _x11_problem() -> str | None:
    display = os.environ.get("DISPLAY")
    if not display:
        return f"There is no display to open the window on: DISPLAY is not set. {_NO_WINDOW_NEEDED}"
    if lack := _lack_of(X11_LIBRARIES):
        return lack
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and would turn Qt away meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
    if xcb.xcb_connection_has_error(connection):
        return f'The display "{display}" does not answer, or refuses this user. {_NO_WINDOW_NEEDED}'
    return None


def _wayland_problem() -> str | None:
    name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)
    if "WAYLAND_SOCKET" not in os.environ and not os.access(socket, os.W_OK):
        return f'The Wayland display "{name}" is not there, or refuses this user.'
    return _lack_of(WAYLAND_LIBRARIES)

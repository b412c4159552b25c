"""What the built app leaves out of all that PyInstaller finds."""

import re
from pathlib import PurePath

# Libraries import these only inside features that the app doesn't use, or do without them when they are missing.
EXCLUDED_MODULES = (
    *("_hashlib", "_uuid", "curses", "readline", "sqlite3", "tkinter"),
    *("cffi", "cryptography", "trustme"),
    *("_pydecimal", "doctest", "unittest", "xmlrpc"),
    *("bs4", "cssselect", "hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools"),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify", "lxml.sax"),
    *("numpy._core._simd", "numpy.f2py", "numpy.testing", "pydoc_data"),
    *("PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl"),
    # The app uses rapidfuzz's ratios, which stay compiled, and not its distances, which also exist in Python.
    *("rapidfuzz.distance.metrics_cpp", "rapidfuzz.distance.metrics_cpp_x86_64_v3", "rapidfuzz.fuzz_cpp_x86_64_v3"),
)

_QT_LIBRARIES = {"Core", "DBus", "Gui", "Network", "PrintSupport", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6(\w+)\.(?:so|dll)|/Qt(\w+)\.framework/|^Qt(\w+)$")
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\."
    r"|(iconengines|imageformats)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"  # Dead keys and input methods.
    r"|(platformthemes|styles|wayland-decoration-client)/"  # The system's dark theme, dialogs and title bars.
    r"|printsupport/"  # Linux's printers. On other systems they are part of the library.
    r"|wayland-shell-integration/libxdg-shell"
)
_UNUSED = re.compile(r"/translations/|opengl32sw\.dll|^pyqtgraph/(colors|examples|icons/peegee)/")
_PART_OF_WINDOWS = re.compile(r"api-ms-win-.*\.dll|ucrtbase\.dll")
# Linux libraries that a desktop may lack, or have under another number. The rest must be the system's own, to
# match its graphics drivers, fonts and themes, and for OpenSSL to get its security updates.
_CARRIED = re.compile(r"lib(python|ffi|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")


def is_wanted(destination: str, source: str) -> bool:
    """Judge a file by its path in the bundle and the path it comes from. A link's source is its relative target."""
    path = destination.replace("\\", "/")
    if path.startswith("desktop_app/"):
        return True
    if library := _QT_LIBRARY.search(path):
        return library[library.lastindex or 0] in _QT_LIBRARIES
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(_QT_PLUGINS.search(path))
    if is_system_library(path, source):
        return bool(_CARRIED.match(path))
    return not (_UNUSED.search(path) or _PART_OF_WINDOWS.fullmatch(path))


def is_system_library(destination: str, source: str) -> bool:
    from_outside = source.startswith("/") and "site-packages" not in PurePath(source).parts
    return from_outside and bool(re.fullmatch(r"lib[^/]*\.so[.\d]*", destination))

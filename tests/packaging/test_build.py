import shutil
import subprocess
import sys
from pathlib import Path

import numpy
import PySide6
import pytest
from PySide6.QtGui import QImageReader

from contents import is_wanted
from environment import ROOT
from icons import SIZES, write_icons
from linux_packages import dependencies
from notices import write_notices
from shrink import trim_icu_data

QT_LIBRARIES = Path(PySide6.__file__).parent / "Qt/lib"
with_binutils = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("objcopy"), reason="Needs binutils.")

AS_BUILT = """
import importlib, inspect, pkgutil, sys
from contents import EXCLUDED_MODULES

class LeftOut:
    def find_spec(self, name, *_):
        if name in EXCLUDED_MODULES:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, LeftOut())
import without_opengl
import desktop_app
for module in pkgutil.walk_packages(desktop_app.__path__, "desktop_app."):
    if module.name != "desktop_app.__main__":
        importlib.import_module(module.name)
from rapidfuzz import fuzz, process
assert process.extractOne("wick rifel", ["lamp", "wick rifle"], scorer=fuzz.ratio)[0] == "wick rifle"
assert not inspect.isfunction(fuzz.ratio), "It has fallen back to Python."
sys.exit(desktop_app.cli.main(["calc", "smoke-files/matchup.json", "--chart", sys.argv[1]]))
"""


def python(code, *words, folder=ROOT / "packaging"):
    prologue = f"import sys; sys.path.append({str(ROOT)!r})\n"
    result = subprocess.run([sys.executable, "-c", prologue + code, *words], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_app_needs_no_module_that_the_build_leaves_out(tmp_path):
    python(AS_BUILT, tmp_path / "chart.svg")
    assert "Lamp volley" in (tmp_path / "chart.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("destination", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/libQt6PrintSupport.so.6", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("PySide6\\Qt6Svg.dll", True),
        ("PySide6\\Qt6Pdf.dll", False),
        ("PySide6\\QtCore.pyd", True),
        ("PySide6\\opengl32sw.dll", False),
        ("ucrtbase.dll", False),
        ("api-ms-win-crt-math-l1-1-0.dll", False),
        ("VCRUNTIME140.dll", True),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\plugins\\iconengines\\qsvgicon.dll", True),
        ("PySide6\\translations\\qt_de.qm", False),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("QtGui", True),
        ("QtQml", False),
        ("desktop_app/resources/translations/de.json", True),
    ],
)
def test_unused_parts_of_qt_are_left_out_on_each_system(destination, wanted):
    assert is_wanted(destination, f"/venv/site-packages/{destination}") == wanted


def test_only_system_libraries_that_a_desktop_may_lack_are_carried():
    names = ["libstdc++.so.6", "libxcb-cursor.so.0", "libxcb-render.so.0", "libpython3.11.so.1.0", "libgtk-3.so.0"]
    assert [name for name in names if is_wanted(name, f"/usr/lib/{name}")] == [names[1], names[3]]


def test_icons_hold_the_logo_at_each_size(qapp, tmp_path):
    def images(name):
        reader = QImageReader(str(tmp_path / name))
        return [reader.read() for number in range(reader.imageCount()) if reader.jumpToImage(number)]

    write_icons(tmp_path)
    assert tuple(image.width() for image in images("oddsmith.ico")) == SIZES
    assert {image.width() for image in images("oddsmith.icns")} == {32, 64, 128, 256, 512, 1024}
    assert images("oddsmith.ico")[-1].pixelColor(128, 150).alpha() == 255


def test_notices_cover_what_is_bundled_and_no_more(tmp_path):
    write_notices(tmp_path / "notices", [("numpy", numpy.__file__), ("PySide6", PySide6.__file__)])
    text = (tmp_path / "notices").read_text("utf-8")
    for part in ("PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "GNU LESSER GENERAL PUBLIC", "Unicode, Inc."):
        assert part in text
    assert "openpyxl" not in text


@with_binutils
def test_the_deb_depends_on_what_the_app_links_to_and_lacks(tmp_path):
    for library in [*QT_LIBRARIES.glob("libicu*"), QT_LIBRARIES / "libQt6DBus.so.6"]:
        shutil.copy(library, tmp_path)
    with pytest.raises(SystemExit, match="libQt6Core"):
        dependencies(tmp_path)
    shutil.copy(QT_LIBRARIES / "libQt6Core.so.6", tmp_path)
    packages = dependencies(tmp_path)
    assert packages[0].startswith("libc6 (>= 2.")
    assert {"libdbus-1-3", "libglib2.0-0"} <= set(packages)
    assert "libgl1" not in packages


@with_binutils
def test_qt_still_sorts_and_decodes_with_trimmed_icu_data(tmp_path):
    library = Path(shutil.copy(next(QT_LIBRARIES.glob("libicudata.so.*")), tmp_path))
    trim_icu_data(library)
    assert library.stat().st_size < 6 * 2**20
    code = """
import ctypes, functools, sys
ctypes.CDLL(sys.argv[1])
from PySide6.QtCore import QCollator, QLocale, QStringDecoder
assert all(sys.argv[1] in line for line in open("/proc/self/maps") if "libicudata" in line)
for language in ("de_DE", "sv_SE", "ja_JP"):
    collator = QCollator(QLocale(language))
    collator.setNumericMode(True)
    print(ascii(sorted(["z", "\\xe4", "b10", "B9"], key=functools.cmp_to_key(collator.compare))))
print(QStringDecoder("windows-1252").isValid())
"""
    plain, swedish = ascii(["ä", "B9", "b10", "z"]), ascii(["B9", "b10", "z", "ä"])
    assert python(code, library).splitlines() == [plain, swedish, plain, "True"]

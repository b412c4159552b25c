"""Windows' own Python, with the locked Windows wheels, under Wine on Debian or Ubuntu. Standard library only."""

import hashlib
import os
import platform
import re
import shutil
import ssl
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from environment import LOCK, ROOT, TOOLS, find_uv, must
from virtual_screen import virtual_screen

HOME = TOOLS / "wine"
WINE = Path("/usr/lib/wine/wine64")
_PYTHON = HOME / "python"
_LIBRARIES = _PYTHON / "Library/bin"
_FONTS = HOME / "fonts"
_ICU = 78
_CERTIFICATE_PROPERTY = 32
_PYTHON_PARTS = ("python", "bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl", "vc14_runtime")
# Wine's C runtime lacks some of numpy's mathematics. The rest would open dialogs, or add menus to the user's desktop.
_OVERRIDES = "ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d"
ENVIRONMENT = {"WINEPREFIX": str(HOME / "prefix"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES}
ENVIRONMENT["LC_ALL"] = "C.UTF-8"  # Wine reads file names in the locale's encoding.


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


def test(arguments: list[str]) -> int:
    # Offscreen, Qt doesn't ask Windows for its fonts. Wine hands on a QT_ variable only if WINE precedes it.
    variables = {"WINEQT_QPA_FONTDIR": windows_path(_FONTS)}
    if samples := os.environ.get("ODDSMITH_SAMPLES"):
        variables["ODDSMITH_SAMPLES"] = windows_path(Path(samples))
    with tempfile.TemporaryDirectory() as folder, virtual_screen(Path(folder)) as screen:
        return python(["-m", "pytest", *arguments], DISPLAY=screen.display, **variables)


def python(arguments: list[str], **variables: str) -> int:
    """Run Windows' Python in the checkout, and return its status."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    own = {"WINEPATH": f"{windows_path(_PYTHON)};{windows_path(_LIBRARIES)}"}
    # Python does not start if Wine hands it a file as a standard stream, so all three are pipes.
    with subprocess.Popen(
        [WINE, _PYTHON / "python.exe", *arguments],
        cwd=ROOT,
        env=inherited | ENVIRONMENT | own | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        while output := process.stdout.read(4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


@contextmanager
def kept_running(display: str) -> Iterator[None]:
    """Or else Wine starts anew for each program, and its services hold that program's pipes open after it ends."""
    environment = os.environ | ENVIRONMENT | {"DISPLAY": display}
    pipe = subprocess.PIPE
    with subprocess.Popen([WINE, "cmd"], env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as shell:
        assert shell.stdout
        shell.stdout.readline()
        # Its window starts Wine's desktop, which is one of those services.
        subprocess.run([WINE, "rundll32"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        yield


@contextmanager
def trusting(certificate: bytes) -> Iterator[None]:
    """Keep a PEM certificate among Wine's roots. Wine 8 refuses the call by which Windows trusts SSL_CERT_FILE."""
    content = ssl.PEM_cert_to_DER_cert(certificate.decode())
    key = rf"HKLM\Software\Microsoft\SystemCertificates\Root\Certificates\{hashlib.sha1(content).hexdigest().upper()}"
    record = struct.pack("<III", _CERTIFICATE_PROPERTY, 1, len(content)) + content
    _register(key, "Blob", record)
    try:
        yield
    finally:
        _registry("delete", key)


def prepare_wine() -> None:
    """Install what is missing. Only Wine itself goes outside `.tools`."""
    if sys.platform != "linux" or platform.machine() != "x86_64" or not shutil.which("apt-get"):
        sys.exit("This task needs Debian or Ubuntu on x86-64. On Windows itself, leave out the word wine.")
    fingerprint = hashlib.sha256(LOCK.read_bytes() + Path(__file__).read_bytes()).hexdigest()
    stamp = HOME / "oddsmith.stamp"
    if WINE.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    if not shutil.which("micromamba"):
        sys.exit(
            "This task needs micromamba, to fetch Windows' Python from conda-forge.\n"
            "It is a single program: put it on the path, as mamba's manual describes, and try again."
        )
    print("Setting up Wine and Windows' Python in .tools. This happens once, and takes a minute.", file=sys.stderr)
    must("bash", ROOT / "packaging/linux/install-tools.sh", "wine64")
    shutil.rmtree(HOME, ignore_errors=True)
    _install_python()
    _make_windows()
    stamp.write_text(fingerprint)


def _install_python() -> None:
    source = ("--override-channels", "--channel", "conda-forge", "--platform", "win-64")
    places = ("--root-prefix", HOME / "downloads", "--prefix", _PYTHON)
    must("micromamba", "create", "--quiet", "--yes", *source, *places, "python=3.11", f"icu={_ICU}")
    _gather_licences(HOME / "downloads")
    # Run on Linux, micromamba puts pip in `lib`, which Wine would confuse with `Lib`.
    for folder in (HOME / "downloads", _PYTHON / "lib"):
        shutil.rmtree(folder, ignore_errors=True)
    packages = _PYTHON / "Lib/site-packages"
    wheels = ("--python-platform", "windows", "--python-version", "3.11", "--requirement", LOCK)
    must(find_uv(), "pip", "install", "--quiet", "--python", sys.executable, "--target", packages, *wheels)
    (packages / "oddsmith.pth").write_text(f"{os.path.relpath(ROOT, packages)}\n", "ascii")


def _gather_licences(downloads: Path) -> None:
    """A build ships LICENSE.txt. In Python's own Windows release that also covers the libraries that come with it."""
    texts = []
    for package in _PYTHON_PARTS:
        found = downloads.glob(f"pkgs/**/{package}-[0-9]*/info/licenses/**/*")
        files = sorted(file for file in found if file.is_file() and file.suffix.lower() not in (".docx", ".rtf"))
        if not files:
            sys.exit(f"conda-forge's {package} came with no licence text.")
        texts += [f"{package}:".encode(), *(file.read_bytes() for file in files)]
    (_PYTHON / "LICENSE.txt").write_bytes(b"\n\n".join(texts))


def _make_windows() -> None:
    """Give Wine what Windows 10 has and it lacks."""
    must("env", "--unset=DISPLAY", *map("=".join, ENVIRONMENT.items()), WINE, "winecfg", "-v", "win10")
    system = HOME / "prefix/drive_c/windows/system32"
    shutil.copy(_PYTHON / "ucrtbase.dll", system)
    for name in (f"icuuc{_ICU}.dll", f"icudt{_ICU}.dll"):
        (_LIBRARIES / name).replace(system / name)
    for unused in _LIBRARIES.glob("icu*"):
        unused.unlink()
    _write_forwarder(system / "icuuc.dll", _icu_functions(system / f"icuuc{_ICU}.dll"))
    if not (random := system / "bcryptprimitives.dll").exists():  # Rust needs it, in uv and cryptography.
        _write_forwarder(random, {"ProcessPrng": "advapi32.SystemFunction036"})
    for profile in system.glob("spool/drivers/color/*"):  # Qt would read it through a call that Wine 8 lacks.
        profile.unlink()
    _choose_font()


def _choose_font() -> None:
    """Wine has no Segoe UI, so Qt would take the first font that it finds."""
    _FONTS.mkdir()
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path("/usr/share/fonts/truetype/dejavu", name), _FONTS)
    description = struct.pack("<5i8x64s", -12, 0, 0, 0, 400, "DejaVu Sans".encode("utf-16-le"))  # A LOGFONTW.
    for use in ("Icon", "Menu", "Message", "Status"):
        _register(r"HKCU\Control Panel\Desktop\WindowMetrics", f"{use}Font", description)


def _register(key: str, name: str, content: bytes) -> None:
    _registry("add", key, "/v", name, "/t", "REG_BINARY", "/d", content.hex())


def _registry(*words: str) -> None:
    command, variables = (["reg"], None) if sys.platform == "win32" else ([str(WINE), "reg"], os.environ | ENVIRONMENT)
    subprocess.run([*command, *words, "/f"], env=variables, stdout=subprocess.DEVNULL, check=True)


def _icu_functions(library: Path) -> dict[str, str]:
    """Qt calls Windows' ICU, whose functions lack the version that ends their names in any other build."""
    listing = subprocess.run(["objdump", "--private-headers", library], capture_output=True, text=True, check=True)
    names = re.findall(rf" (\w+)_{_ICU}$", listing.stdout, re.MULTILINE)
    return {name: f"{library.stem}.{name}_{_ICU}" for name in names}


def _write_forwarder(library: Path, functions: dict[str, str]) -> None:
    """A DLL with no code, whose functions are those of other DLLs."""
    exports = HOME / f"{library.stem}.def"
    exports.write_text("EXPORTS\n" + "".join(f"{name}={other}\n" for name, other in functions.items()))
    must("ld", "-m", "i386pep", "--shared", "--entry=0", "--output", library, exports)

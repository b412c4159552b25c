"""Packs the built app as a .deb and as a portable archive."""

import re
import shutil
import subprocess
import tarfile
from pathlib import Path

from desktop_app.ui.shell.requirements import BASE_LIBRARIES, FONT_PACKAGE, WAYLAND_LIBRARIES, X11_LIBRARIES
from icons import SIZES, png
from product import BUILD, DIST, LOGO, NOTICES, VERSION, release_file, size_of
from shrink import libraries_in, output_of

_TEMPLATES = Path(__file__).with_name("linux")
_C_LIBRARY = re.compile(r"ld-linux|lib(c|dl|m|pthread|resolv|rt|util)\.so")
_PACKAGES = {
    **BASE_LIBRARIES,
    **X11_LIBRARIES,
    **WAYLAND_LIBRARIES,
    "libbrotlicommon.so.1": "libbrotli1",
    "libcrypto.so.3": "libssl3",
    "libexpat.so.1": "libexpat1",
    "libgcc_s.so.1": "libgcc-s1",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libssl.so.3": "libssl3",
    "libstdc++.so.6": "libstdc++6",
    "libz.so.1": "zlib1g",
}
# Qt does without these where their libraries are missing: off a GTK desktop, or with no printing system.
_OPTIONAL_PLUGINS = ("libqgtk3.so", "libcupsprintersupport.so")


def make_archive(app: Path) -> Path:
    def as_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "root", "root"
        return member

    path = release_file("linux", ".tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(app, app.name, filter=as_root)
    return path


def make_deb(app: Path) -> Path:
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(app, tree / "opt/oddsmith", symlinks=True)
    architecture = output_of("dpkg", "--print-architecture").strip()
    control = (_TEMPLATES / "control").read_text()
    depends = ", ".join(dependencies(app))
    control = control.format(version=VERSION, architecture=architecture, size=size_of(app) // 1024, depends=depends)
    files = {
        "DEBIAN/control": control.encode(),
        "usr/share/applications/oddsmith.desktop": (_TEMPLATES / "oddsmith.desktop").read_bytes(),
        "usr/share/mime/packages/oddsmith.xml": (_TEMPLATES / "oddsmith.xml").read_bytes(),
        "usr/share/doc/oddsmith/copyright": (app / NOTICES.name).read_bytes(),
        "usr/share/icons/hicolor/scalable/apps/oddsmith.svg": LOGO.read_bytes(),
        **{f"usr/share/icons/hicolor/{size}x{size}/apps/oddsmith.png": png(size) for size in SIZES},
    }
    for name, content in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(content)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/oddsmith").symlink_to("/opt/oddsmith/oddsmith")
    subprocess.run(["chmod", "-R", "u+w,go=rX", tree], check=True)  # Whatever the builder's umask.
    # The menu, icon and file-type caches are refreshed by their own packages' triggers, so no script is needed.
    path = DIST / f"oddsmith_{VERSION}_{architecture}.deb"
    output_of("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", tree, path)
    return path


def dependencies(app: Path) -> list[str]:
    """The packages of every library that the app links to and doesn't carry."""
    libraries = libraries_in(app)
    linked = [library for library in libraries if library.name not in _OPTIONAL_PLUGINS]
    headers = output_of("readelf", "--wide", "--dynamic", "--version-info", *linked)
    needed = set(re.findall(r"\(NEEDED\).*\[(.+)\]", headers)) - {library.name for library in libraries}
    needed = {name for name in needed if not _C_LIBRARY.match(name)}
    if unknown := needed - _PACKAGES.keys():
        raise SystemExit(f"The app needs libraries that it lacks and no known package has: {sorted(unknown)}")
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    return [f"libc6 (>= 2.{glibc})", *sorted({_PACKAGES[name] for name in needed}), FONT_PACKAGE]

# PyInstaller's recipe for the one-folder app. build_app.py runs it, after drawing the icons.
import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)  # noqa: F821 - PyInstaller defines it.

from contents import EXCLUDED_MODULES, is_wanted
from environment import ROOT
from notices import write_notices
from product import ICONS, NOTICES, VERSION

HERE = ROOT / "packaging"

found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=collect_submodules("desktop_app"),  # Commands and the API are imported by name.
    datas=[
        (str(ROOT / "resources"), "desktop_app/resources"),
        (str(ROOT / "docs"), "desktop_app/docs"),
        *copy_metadata("gmpy2"),  # It reads its own version from there.
    ],
    excludes=list(EXCLUDED_MODULES),
    runtime_hooks=[str(HERE / "without_opengl.py")],
)
files = [entry for entry in found.binaries + found.datas if is_wanted(*entry[:2])]
write_notices(NOTICES, [(name, source) for name, source, _ in files + found.pure if source])
modules = PYZ(found.pure)


def program(name, **options):
    # Python reads names as UTF-8 where no locale is set, as under the Finder, but a built app must be told to.
    flags = [] if sys.platform == "win32" else [("X utf8", None, "OPTION")]
    return EXE(modules, found.scripts, flags, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"FileDescription": "Oddsmith", "ProductName": "Oddsmith", "ProductVersion": VERSION}
    details = info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])]),
            info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])]),
        ],
    )
    # A Windows program has a console or has none, so there is one of each, as with python and pythonw.
    programs = [
        program(name, console=console, icon=str(ICONS / "oddsmith.ico"), version=details)
        for name, console in (("oddsmith", True), ("oddsmithw", False))
    ]
    COLLECT(*programs, files, name="oddsmith", upx=False)
elif sys.platform == "darwin":
    workspace = "app.oddsmith.workspace"
    files.append((NOTICES.name, str(NOTICES), "DATA"))  # Added later, it would break the signature.
    BUNDLE(
        COLLECT(program("oddsmith", console=False), files, name="oddsmith", upx=False),
        name="Oddsmith.app",
        icon=str(ICONS / "oddsmith.icns"),
        bundle_identifier="app.oddsmith.Oddsmith",
        version=VERSION,
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "LSMinimumSystemVersion": "14.4",  # What the locked wheels need.
            "LSApplicationCategoryType": "public.app-category.utilities",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Oddsmith workspace",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "oddsmith.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [workspace],
                },
                {
                    "CFBundleTypeName": "Army, matchup or chart",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": ["ros", "rosz", "json", "txt", "csv", "xlsx", "png", "svg"],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": workspace,
                    "UTTypeDescription": "Oddsmith workspace",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["oddsmith"]},
                }
            ],
        },
    )
else:
    COLLECT(program("oddsmith"), files, name="oddsmith", upx=False)

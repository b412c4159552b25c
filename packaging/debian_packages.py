"""Unpacks Debian packages into a folder, with no need for root and no change to the system."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path


def unpack(packages: Sequence[str], folder: Path) -> bool:
    """Fetch these, and what they need that isn't installed, from the system's own sources. Say whether it worked."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        return False
    print(f"This system lacks {', '.join(packages)}. Unpacking a private copy in {folder}.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)  # Run by root, apt downloads as a user of its own.
        for name in ("lists", "archives"):
            Path(scratch, name, "partial").mkdir(parents=True)
        settings = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=1"]
        apt = ["apt-get", "-qq", *(f"--option={setting}" for setting in settings)]
        # One dead source fails the update, yet the others may have all that is needed.
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        download = [*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *packages]
        if subprocess.call(download, stdout=sys.stderr):
            return False
        folder.mkdir(parents=True, exist_ok=True)
        archives = Path(scratch).glob("archives/*.deb")
        return all(subprocess.call(["dpkg-deb", "--extract", archive, folder]) == 0 for archive in archives)

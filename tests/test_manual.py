"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.files.importing import trees
from tests.files.importing.test_lists import DIALECTS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# A line with [a flag] in it is a synopsis, not an example.
COMMANDS = [line for text in PAGES.values() for line in re.findall(r"^oddsmith [^[\n]*$", text, re.MULTILINE)]


def anchors(text):
    titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def supply(path):
    """An invented file of the kind that its name promises."""
    stock = ROOT / "packaging" / "smoke-files"
    match path.suffix:
        case ".json":
            shutil.copy(stock / "matchup.json", path)
        case ".rosz":
            path.write_bytes(trees.zipped({"army.ros": (stock / "roster.ros").read_bytes()}))
        case ".txt":
            path.write_text(DIALECTS["iOS"].replace("v1.20.0", "v2.1.0"), "utf-8")
        case ".zip":
            path.write_bytes(trees.download(trees.tin_legion()))


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(command, tmp_path):
    words = shlex.split(command)[1:]
    for word in words:
        supply(tmp_path / word)
    done = subprocess.run([sys.executable, "-m", "desktop_app", *words], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip()
    assert all((tmp_path / word).exists() for word in words if word.endswith(".png"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(PAGES[target]), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in PAGES[ROOT / "README.md"] for page in PAGES if page.parent.name == "docs")

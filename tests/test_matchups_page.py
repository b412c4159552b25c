"""The examples in the pages on matchups and commands print what those say, and their tables leave nothing out."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import desktop_app
from desktop_app.cli import main
from desktop_app.model.army import units as army
from desktop_app.model.rules.games import CONDITIONS, GAMES
from desktop_app.model.rules.situation import Choices

ROOT = Path(__file__).parents[1]
PAGE = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("matchups.md", "commands.md"))


def examples(language):
    """Each block in that language, with the block of output that follows it."""
    found = re.findall(rf"```{language}\n(.*?)```.*?```text\n(.*?)```", PAGE, re.DOTALL)
    assert len(found) == PAGE.count(f"```{language}") > 0
    return [pytest.param(*pair, id=str(number)) for number, pair in enumerate(found, 1)]


@pytest.mark.parametrize(("matchup", "output"), examples("json"))
def test_matchups(matchup, output, tmp_path, capsys):
    path = tmp_path / "example.json"
    path.write_text(matchup)
    assert main(["calc", str(path)]) == 0
    assert output in capsys.readouterr().out


@pytest.mark.parametrize(("script", "output"), examples("python"))
def test_scripts(script, output):
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT).stdout == output


def test_every_name_is_described():
    kinds = (army.Unit, army.Weapon, army.Model, army.Ability, Choices, desktop_app.Result, desktop_app.WeaponUsed)
    names = {field.name for kind in kinds for field in fields(kind)} | {*GAMES, *CONDITIONS, *desktop_app.__all__}
    assert {name for name in names if not re.search(rf"`{name}[`(]", PAGE)} == set()

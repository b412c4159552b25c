import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import desktop_app as oddsmith

MATCHUP = {
    "name": "Two shots",
    "attacker": {"weapons": [{"attacks": 2, "skill": "4+", "wound": "4+"}]},
    "target": {"models": [{"wounds": 2}]},
}


def test_a_matchup_from_a_dict():
    result = oddsmith.evaluate(MATCHUP)
    assert isinstance(result, oddsmith.Result)
    assert result.damage == pytest.approx((9 / 16, 6 / 16, 1 / 16))
    assert (result.mean_damage, result.mean_slain, result.destroyed) == pytest.approx((1 / 2, 1 / 16, 1 / 16))
    assert {type(value) for value in (*result.damage, result.mean_damage, result.destroyed)} == {float}


def test_a_matchup_from_a_file(tmp_path):
    path = tmp_path / "matchup.json"
    path.write_text(json.dumps(MATCHUP))
    matchup = oddsmith.read_matchup(path)
    assert (matchup.name, matchup.game) == ("Two shots", "40k-11")
    assert matchup == oddsmith.read_matchup(str(path)) == oddsmith.read_matchup(matchup.to_json())
    assert oddsmith.evaluate(matchup) == oddsmith.evaluate(MATCHUP)


def test_a_list_needs_read_matchups():
    assert len(oddsmith.read_matchups([MATCHUP, MATCHUP])) == 2
    with pytest.raises(oddsmith.InputError, match="found 2"):
        oddsmith.read_matchup([MATCHUP, MATCHUP])


def test_dice():
    result = oddsmith.evaluate_dice("2d2+1")
    assert (result.pmf, result.mean) == ({3: Fraction(1, 4), 4: Fraction(1, 2), 5: Fraction(1, 4)}, 4)
    assert "two-sided dice" in result.reading
    assert (type(result.mean), type(result.pmf[3].numerator), type(min(result.pmf))) == (Fraction, int, int)
    with pytest.raises(oddsmith.InputError):
        oddsmith.evaluate_dice("2d")


def test_only_the_listed_names_are_offered():
    assert all(hasattr(oddsmith, name) and name in dir(oddsmith) for name in oddsmith.__all__)
    assert not hasattr(oddsmith, "build_loadout")


def test_importing_the_package_loads_nothing_else():
    script = "import sys, desktop_app; print(*(name for name in sys.modules if name.startswith(('desktop', 'numpy'))))"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert run.stdout.split() == ["desktop_app"]

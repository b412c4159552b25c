"""Every catalogue unit's cells against the plain engine. ODDSMITH_SAMPLES names the folder of other people's files."""

import os
from pathlib import Path

import pytest

from desktop_app.files.importing import import_path
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.basics.errors import InputError
from tests.model.advice.test_matrix import MELEE, SHOOTING, blank

SAMPLES = Path(os.environ.get("ODDSMITH_SAMPLES") or "no samples")
if not SAMPLES.is_dir():
    pytest.skip("ODDSMITH_SAMPLES names no folder of samples", allow_module_level=True)


@pytest.mark.parametrize("game", ["40k-11", "40k-10", "aos-4"])
def test_every_datasheet_as_attacker_and_as_target(game):
    units = import_path(SAMPLES / "catalogues" / f"{game}.zip").units
    for attackers, targets in ((units, units[25::400]), (units[40::600], units)):
        matrix = blank(attackers, targets, (SHOOTING, MELEE), game).fill()
        assert len(matrix.failures) < matrix.size / 10
        for (row, column), cell in matrix.cells.items():
            if not isinstance(cell, str):
                loadout = build_loadout(matrix.scenario(row, column))
                alone = outcome_of(loadout.matchup)
                assert cell[:3] == pytest.approx((alone.damage.mean, alone.slain.mean, alone.destroyed), abs=1e-9)
                assert (cell.loadout.attacks, set(cell.notes)) == (loadout.attacks, set(loadout.notes))
            elif column not in matrix.target_faults:
                with pytest.raises(InputError):
                    outcome_of(build_loadout(matrix.scenario(row, column)).matchup)

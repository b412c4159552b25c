"""The engine against exact results worked out elsewhere."""

import numpy as np
import pytest

from desktop_app.model.damage.engine import evaluate
from tests.model.damage.build import CASES, assert_same_chances, from_json


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["matchup"]["name"])
def test_case(case):
    outcome, expected = evaluate(from_json(case["matchup"])), case["expected"]
    for name in ("damage", "slain"):
        distribution = getattr(outcome, name)
        assert_same_chances(distribution.chances, expected[name], 1e-9)
        assert distribution.mean == pytest.approx(expected[f"mean_{name}"], abs=1e-9)
        assert distribution.chances.min() >= 0
        # What can't happen has a chance of exactly 0, and nothing else has.
        assert np.flatnonzero(distribution.chances).tolist() == np.flatnonzero(expected[name]).tolist()
    assert outcome.destroyed == pytest.approx(expected["destroyed"], abs=1e-9)

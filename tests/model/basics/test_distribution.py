from dataclasses import replace

import numpy as np
import pytest

from desktop_app.files.storage.examples import first_workspace
from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.basics.wording import percent
from desktop_app.model.workspace.comparing.comparison import compare, headline

D6 = Distribution(np.full(6, 1 / 6), np.arange(1, 7))
D10 = Distribution(np.full(10, 0.1), np.arange(1, 11))


def test_statistics_of_a_die():
    assert (D6.mean, D6.deviation) == pytest.approx((3.5, (35 / 12) ** 0.5))
    assert (D6.median, D10.percentile(0.1), D10.percentile(0.8), D10.percentile(0.9)) == (3, 1, 8, 9)
    assert (D6.at_least(5), D6.at_most(2), D6.between(2, 4), D6.exactly(7)) == pytest.approx((1 / 3, 1 / 3, 0.5, 0))
    assert (D6.beats(D6), D10.beats(D6)) == pytest.approx((15 / 36, 39 / 60))


def test_only_a_certainty_reads_as_one():
    nearly = Distribution(np.array([1e-30, 1.0]))
    assert [percent(nearly.at_least(each)) for each in (0, 1, 2)] == ["100%", ">99.9%", "0%"]
    assert percent(nearly.at_most(0)) == "<0.1%"
    assert percent(Distribution(np.array([1.0, 1e-200])).beats(Distribution(np.array([1e-200, 1.0])))) == "<0.1%"
    assert percent(D10.at_most(10)) == "100%"


def test_the_headline_names_no_winner_in_a_tie():
    workspace = first_workspace()
    first = workspace.profiles[0]
    twins = compare(replace(workspace, profiles=(first, first.renamed("Twin")))).shown
    assert headline(twins, "damage").startswith("Energy rifles and Twin share the highest mean")

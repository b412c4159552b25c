"""Every loadout of a profile's unit, ranked, as profiles of the comparison."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from desktop_app.model.army.units import WeaponType
from desktop_app.model.army.variants import gained, variants_of
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.workspace.document import Profile, Workspace

MOST_TRIED = 500
MOST_KEPT = 39  # With the unit as it is, as many as the chart is meant for.


class Loadouts(NamedTuple):
    profiles: tuple[Profile, ...]  # The best first.
    found: int  # At most `MOST_TRIED`.
    faults: tuple[str, ...]  # Why some can't be worked out.


def kind_in(workspace: Workspace, profile: Profile, turn: int) -> WeaponType:
    return "melee" if workspace.situation_of(profile, turn).phase == "melee" else "ranged"


def loadouts_of(workspace: Workspace, position: int, turn: int) -> Loadouts:
    """Ranked as the rows are: the best against any target first, and then by their average share of those."""
    from desktop_app.model.advice.matrix.cells import figures_of  # The window is painted before numpy loads.

    profile = workspace.profiles[position]
    unit, kind = profile.turns[turn].unit, kind_in(workspace, profile, turn)
    variants = list(islice(variants_of(unit, kind), MOST_TRIED))
    settings = [workspace.against(at) for at in range(len(workspace.targets))]
    scored: list[tuple[Profile, list[float]]] = []
    faults = []
    for done, variant in enumerate(variants):
        checkpoint(done / len(variants) or None)
        armed = replace(profile.with_unit(turn, variant), name=gained(unit, variant, kind))
        met = replace(armed, target=None) if workspace.more_targets else armed
        try:
            figures = [figures_of(each.scenario(met)) for each in settings]
        except InputError as error:
            faults.append(str(error))
        else:
            by_slain = workspace.chart.measure == "slain" and any(each.slain for each in figures)
            scored.append((armed, [each.slain if by_slain else each.damage for each in figures]))
    bests = [max(column) or 1 for column in zip(*(means for _, means in scored), strict=True)]
    shares = [[mean / best for mean, best in zip(means, bests, strict=True)] for _, means in scored]
    order = sorted(range(len(scored)), key=lambda at: (not exceeds(1, max(shares[at])), sum(shares[at])), reverse=True)
    best = [scored[at][0] for at in order[:MOST_KEPT]]
    if any(", " in each.name for each in best):  # Such names are long and alike, so a number tells them apart.
        best = [replace(each, name=f"#{rank}: {each.name}") for rank, each in enumerate(best, 1)]
    return Loadouts(tuple(best), len(variants), tuple(dict.fromkeys(faults)))


def with_loadouts(workspace: Workspace, position: int, loadouts: Loadouts) -> Workspace:
    """Only they and the profile, as their baseline, are ticked. Those already there are not added twice."""
    wanted = {each.turns: each for each in loadouts.profiles}
    present = {each.turns for each in workspace.profiles}
    profiles = (
        replace(each, visible=at == position or each.turns in wanted) for at, each in enumerate(workspace.profiles)
    )
    chart = replace(workspace.chart, plots="rows", sort="mean", sort_target=None)
    shown = replace(workspace, profiles=tuple(profiles), chart=chart).with_baseline(position)
    return shown.with_added(*(replace(each, visible=True) for turns, each in wanted.items() if turns not in present))

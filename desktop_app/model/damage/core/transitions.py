"""What one wound does to the target's state.

Besides the place on the `Track`, a state may say which once-only effects are used up. Each combination of those is
a layer: a whole copy of the track, laid after the last.
"""

from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.damage.core.matrices import Transition as Transition  # Its users take it from here.
from desktop_app.model.damage.core.matrices import by_matrix, by_strips, is_dense
from desktop_app.model.damage.core.polynomials import CERTAIN, Count, capped, mortal_wounds, repeated, rolled, totals
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.volley import NEVER, Harm, Volley


class Layers(NamedTuple):
    """How many layers further on a state lies once each effect is used up; 0 for one that isn't there."""

    blank: int = 0
    unit_reroll: int = 0
    own_reroll: int = 0

    @property
    def depth(self) -> int:
        return 1 + self.blank + self.unit_reroll + self.own_reroll


FLAT = Layers()


class Blow(NamedTuple):
    """One wound on its way to whichever model's turn it is. The tuples have an item for each kind of model."""

    lands: tuple[int, ...]  # Its chance to get through, out of `out_of`.
    out_of: int
    harms: tuple[Harm, ...]
    exposed: int = 0  # As for `Track.turn`.
    blankable: bool = False
    felt: bool = False  # It is known to cost at least one wound.


def damage_roll(volley: Volley, spare: bool = False) -> Chances:
    """The chances of the Damage roll's results; with `spare`, while there is a single re-roll to spend on it."""
    if not volley.damage.dice:
        return CERTAIN
    return rolled(volley.damage, volley.low_damage if spare or volley.damage_rerolled else 0).chances


def dealt(harm: Harm, roll: Chances) -> Count:
    """The points of damage, given the chances of the Damage roll's results."""
    amounts = harm.amounts
    if harm.added:
        return Count(0, totals(np.ravel(harm.with_added), np.outer(roll, rolled(harm.added).chances).ravel()))
    if len(amounts) == 1 or amounts == tuple(range(amounts[0], amounts[-1] + 1)):
        return Count(amounts[0], roll)
    return Count(0, totals(np.array(amounts), roll))


def losses(harm: Harm, roll: Chances, cap: int) -> Chances:
    """The wounds that a model with `cap` left loses, given the chances of the Damage roll's results."""
    if len(roll) == 1 and harm.ignored_on == NEVER and not harm.added:
        return np.array([0.0] * min(harm.amounts[0], cap) + [roll[0]])
    points = dealt(harm, roll)
    if harm.ignored_on == NEVER:
        return capped(points.polynomial(), cap)
    return repeated(points, point(harm.ignored_on), (cap,))


def point(ignored_on: int) -> Chances:
    """The wounds lost to one point of damage."""
    return np.array(((NEVER - ignored_on) / 6, (ignored_on - 1) / 6))


def spare_step(volley: Volley, layers: Layers, layer: int) -> int:
    """How many layers on a low Damage roll takes a state in `layer`; 0 if it has no single re-roll to spend."""
    if volley.own_spares.damage and not layer & layers.own_reroll:
        return layers.own_reroll
    if volley.unit_spares.damage and not layer & layers.unit_reroll:
        return layers.unit_reroll
    return 0


def wound_transition(blow: Blow, volley: Volley, track: Track, layers: Layers) -> Transition:
    roll = damage_roll(volley)
    cap = track.total if volley.carries_over else track.largest
    whole = _table(blow, roll, cap, passes=True)
    moves = []
    for layer in range(layers.depth):
        if blow.blankable and not layer & layers.blank:
            lands = np.array(blow.lands)[:, None]
            moves += [(layer, layers.blank, lands / blow.out_of), (layer, 0, (blow.out_of - lands) / blow.out_of)]
        elif step := spare_step(volley, layers, layer):
            low = volley.low_damage
            kept = np.concatenate((np.zeros(low), roll[low:]))
            moves.append((layer, 0, _table(blow, kept, cap, passes=True)))
            moves.append((layer, step, _table(blow, roll * roll[:low].sum(), cap, passes=False)))
        else:
            moves.append((layer, 0, whole))
    return _transition(moves, track, layers.depth, blow.exposed, volley.carries_over)


def point_transition(volley: Volley, track: Track, layers: Layers) -> Transition:
    """One mortal wound."""
    table = np.array([point(guard.mortals_ignored_on) for guard in volley.guards])
    return _transition([(layer, 0, table) for layer in range(layers.depth)], track, layers.depth, 0, False)


def mortals_transition(volley: Volley, track: Track, layers: Layers) -> Transition:
    """One critical wound's mortal wounds, taken one at a time."""
    assert volley.mortals is not None
    one = point_transition(volley, track, layers)
    chances = mortal_wounds(volley.mortals).polynomial()

    def several(rows: Chances) -> Chances:
        total: Chances = chances[-1] * rows
        for chance in chances[-2::-1]:
            total = one(total)
            if chance:
                total += chance * rows
        return total

    size = layers.depth * track.size
    return by_matrix(several(np.identity(size))) if is_dense(size) else several


def _table(blow: Blow, roll: Chances, cap: int, passes: bool) -> Chances:
    """Item [kind, wounds] is the chance of that loss; with `passes`, counting the wounds that are saved."""
    if blow.lands == (blow.out_of,) and not blow.felt:
        return losses(blow.harms[0], roll, cap)[None]
    # Tables are short, so lists are quicker than arrays.
    by_harm = {harm: losses(harm, roll, cap).tolist() for harm in set(blow.harms)}
    width, table = max(map(len, by_harm.values())), []
    for harm, lands in zip(blow.harms, blow.lands, strict=True):
        loss, scale = by_harm[harm], lands / blow.out_of
        if blow.felt:
            loss, scale = [0.0, *loss[1:]], scale / (sum(loss[1:]) or 1)
        row = [chance * scale for chance in loss] + [0.0] * (width - len(loss))
        if passes:
            row[0] += (blow.out_of - lands) / blow.out_of
        table.append(row)
    return np.array(table)


def _transition(
    moves: list[tuple[int, int, Chances]], track: Track, depth: int, exposed: int, carries_over: bool
) -> Transition:
    """Each move is a layer, how many layers on it leads, and a table as from `_table`."""
    kind, left, stride = track.turn(exposed)
    states = np.arange(track.size)
    if carries_over:
        left = track.total - states
    size = depth * track.size
    entries = []
    for layer, step, table in moves:
        distance: Outcomes = np.minimum(np.arange(table.shape[1])[:, None], left)
        if step or track.forked:
            distance = distance * stride + step * track.size
        entries.append((states + layer * track.size if layer else states, distance, table.T.take(kind, axis=1)))
    source, distance, chance = entries[0]
    if len(entries) > 1:
        source = np.concatenate([np.broadcast_to(each, like.shape) for each, like, _ in entries])
        distance, chance = np.concatenate([each[1] for each in entries]), np.concatenate([each[2] for each in entries])
    if is_dense(size, moves[0][2].shape[1]):
        return by_matrix(
            totals((distance + source * (size + 1)).ravel(), chance.ravel(), size * size).reshape(size, size)
        )
    possible = chance > 0
    return by_strips(np.broadcast_to(source, chance.shape)[possible], distance[possible], chance[possible], size)

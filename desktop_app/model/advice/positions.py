"""From the weapons that the engine sees back to those that the user edits."""

from desktop_app.model.army.loadout import AttackLoadout
from desktop_app.model.damage.pools import Pool


def edited_positions(chosen: AttackLoadout, pool: Pool) -> tuple[int, ...]:
    """The positions of a pool's weapons in the edited unit's `weapons`, each once. An ability has none."""
    positions = (chosen.used[entry.position].position for entry in pool)
    return tuple(dict.fromkeys(position for position in positions if position is not None))

"""The choices and open points that a result rests on."""

from collections.abc import Iterator
from typing import NamedTuple

from desktop_app.model.damage.core.plans import adds_up
from desktop_app.model.damage.defender import CHARACTER
from desktop_app.model.damage.explain.variants import Variants
from desktop_app.model.damage.pools import pools_of, strength_tests_of
from desktop_app.model.rules import vocabulary as v


class Answer(NamedTuple):
    label: str
    value: bool


class Assumption(NamedTuple):
    text: str  # A sentence, true of the choice as it now stands.
    field: str = ""  # The field of `Choices` that changes it, if one does,
    label: str = ""  # with a few words for its control,
    options: tuple[Answer, ...] = ()  # and its values, the default first.


class _Switch(NamedTuple):
    field: str
    label: str
    default: bool
    usual: tuple[str, str]  # The option's label, and the sentence.
    other: tuple[str, str]


_SWITCHES = (
    _Switch(
        "fish_for_critical_hits",
        "Re-roll to hit",
        False,
        ("Misses only", "A full re-roll to hit takes only the misses."),
        ("All but criticals", "A full re-roll to hit takes ordinary hits too, fishing for criticals."),
    ),
    _Switch(
        "fish_for_critical_wounds",
        "Re-roll to wound",
        False,
        ("Failures only", "A full re-roll to wound takes only the failures."),
        ("All but criticals", "A full re-roll to wound takes ordinary wounds too, fishing for criticals."),
    ),
    _Switch(
        "keep_slaying_damage",
        "Re-roll Damage",
        False,
        ("If below average", "Damage is re-rolled when it is below its average."),
        ("Unless it slays", "Damage below its average is re-rolled, unless it would slay an unhurt model."),
    ),
    _Switch(
        "decline_lethal_hits",
        "Lethal Hits",
        False,
        ("Take them", "Lethal Hits are taken: a critical hit wounds with no roll."),
        ("Decline them", "Lethal Hits are declined: a critical hit rolls to wound."),
    ),
    _Switch(
        "reduce_devastating_wounds",
        "Damage reduction",
        True,
        ("Applies", "The target's damage reduction applies to Devastating Wounds. 11th edition leaves this open."),
        ("Doesn't apply", "The target's damage reduction doesn't apply to Devastating Wounds."),
    ),
    _Switch(
        "precise_devastating_wounds",
        "Precision",
        True,
        ("Applies", "Precision applies to Devastating Wounds."),
        ("Doesn't apply", "Precision doesn't apply to Devastating Wounds."),
    ),
)


def switches(variants: Variants) -> Iterator[Assumption]:
    """The assumptions that `Choices` can change, where doing so changes the odds."""
    for field, label, default, usual, other in _SWITCHES:
        if variants.turns_on(field):
            sentence = (usual if getattr(variants.matchup.choices, field) == default else other)[1]
            yield Assumption(sentence, field, label, (Answer(usual[0], default), Answer(other[0], not default)))


def orders(variants: Variants) -> Iterator[str]:
    """The assumptions that rest on the order of weapons or models."""
    fight, encounters = variants.fight, variants.encounters
    game, kinds = fight.game, fight.defender.kinds
    mixed_saves = any(len({guard.save for guard in each.volley.guards}) > 1 for _, each in encounters)
    for index, attacker in enumerate(variants.matchup.attackers):
        own = [(position, each.volley) for (unit, position), each in encounters if unit == index]
        pools = pools_of(attacker, game, variants.matchup.target)
        shares_rerolls = any(any(volley.unit_spares) for _, volley in own)
        wastes = kinds[0].wounds and not all(adds_up(volley, fight.track) for _, volley in own)
        changes = game.pools_weapons and any(
            len({sight._replace(strength=frozenset()) for sight in variants.sights[index, position]}) > 1
            for position, _ in own
        )
        if own and strength_tests_of(attacker):
            yield "The target's strength is read when a unit starts to attack, and holds for all its weapons."
        if len(pools) > 1 and (wastes or shares_rerolls or changes or any(volley.blanks for _, volley in own)):
            yield "Weapons attack in the order listed."
        if mixed_saves and any(len(pool) > 1 for pool in pools):
            yield "Weapons with the same profile and rules roll together, at the place of the first."
        late = {position for position, volley in own if volley.can_wait}
        if game.mortals_wait and wastes and len(late) > 1:
            yield "Mortal wounds wait until all the unit's weapons have struck; the last weapon's go first."
    characters = sum(CHARACTER in model.keywords for model in kinds)
    if encounters and max(characters, len(kinds) - characters) > 1:
        yield "Models take damage in the order listed" + (", characters last." if characters else ".")
    if encounters and game.first_model_defends and len(kinds) > 1:
        yield "The whole target defends with the Save and the rules of its first model."


def habits(variants: Variants) -> Iterator[str]:
    """The fixed assumptions about what the players do."""
    for _, (maker, _, _, volley) in variants.encounters:
        added_to_one = any(
            v.DAMAGE_TAKEN_IS_ONE in rules and guard.harm.amounts[-1] > 1
            for guard, (_, rules) in zip(volley.guards, maker.defences, strict=True)
        )
        spares = volley.own_spares, volley.unit_spares
        holding = (
            (any(each.hit or each.wound for each in spares), "A single re-roll is spent on the first failure."),
            (any(each.either for each in spares), "A re-roll of one hit or wound is spent on the first that fails."),
            (
                volley.sorted_saves
                and len({each.save for each in volley.guards}) > 1
                and any(each.rerolled > 1 for each in volley.guards),
                "The saves that are re-rolled are those that fail for the model whose turn it is when they are rolled.",
            ),
            (any(each.damage for each in spares), "A single re-roll of Damage is spent on the first low roll."),
            (volley.attacks[0].rerolled, "Attacks are re-rolled when they are below their average."),
            (len(volley.wound) > 1, "Each weapon rolls its random Strength once, for all its attacks."),
            (added_to_one, "Damage that is set to 1 is still raised by what the attack adds to it."),
            (volley.precise, "Precision picks the first living character."),
            (
                volley.critical == "piercing" and len(set(volley.guards)) > 1,
                "Critical wounds with better AP are resolved before the others.",
            ),
        )
        yield from (sentence for holds, sentence in holding if holds)

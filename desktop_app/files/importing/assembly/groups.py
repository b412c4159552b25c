"""The groups of like models in a unit that is being put together, and the defences that each gets."""

import re
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Change
from desktop_app.files.importing.assembly.defences import Grant, limited_in, read_defences
from desktop_app.model.army.units import Ability, Carrier, Model, Weapon

_LIMITED_SAVE = re.compile(r"([2-6])\+ ?(\*+|\((?:ranged|melee)\))", re.IGNORECASE)


@dataclass(slots=True)
class ModelGroup:
    """Like models, or the unit itself for what no model holds."""

    name: str = ""
    count: int = 0
    profile: Model | None = None
    inherited: tuple[Model, ...] = ()  # Profiles higher up the tree.
    keywords: tuple[str, ...] = ()
    weapons: list[tuple[Weapon, int]] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    changed_by: list[tuple[tuple[Ability, ...], Change]] = field(default_factory=list)  # Changes, with their causes.
    rules: list[str] = field(default_factory=list)
    # How many of each piece of wargear its models have between them, by its ability's name and text.
    held: dict[tuple[str, str], int] = field(default_factory=dict)

    def hold(self, key: tuple[str, str], count: int) -> None:
        self.held[key] = self.held.get(key, 0) + count


def apply_defences(shared: ModelGroup, groups: list[ModelGroup]) -> tuple[Ability, ...]:
    """Give the groups the rules that their abilities plainly state, and return the abilities that say more."""
    kept: dict[tuple[str, str], Ability] = {}
    everything = [ability for holder in (shared, *groups) for ability in holder.abilities]
    # On a squad's datasheet "this model" is each of them. Where a hero has a retinue, it is one of them.
    is_squad = all("Character" not in each.keywords for each in (shared, *groups))
    for holder in (shared, *groups):
        for ability in holder.abilities:
            grants, complete = read_defences(ability.name, ability.text)
            if grants and not ability.text and grants[0].phrase in _limited(everything):
                continue  # A bare "Feel No Pain 4+" beside a limited one with the same number only explains it.
            for grant in grants:
                for_each = holder is shared and ability.kind == "datasheet" and grant.to == "bearer" and is_squad
                given = grant._replace(to="holder") if for_each else grant
                receivers = _receivers(given, None if holder is shared else holder, groups)
                # What is for the whole unit stays an ability as well, so that it reaches whoever is attached.
                complete &= bool(receivers) and grant.to != "unit"
                for group in receivers:
                    group.rules.append(grant.phrase)
            if not complete:
                kept.setdefault((ability.name, ability.text), ability)
    # Stealth counts only if every model has it.
    if any("Stealth" in group.rules for group in groups) and not all("Stealth" in group.rules for group in groups):
        for group in groups:
            group.rules = [rule for rule in group.rules if rule != "Stealth"]
        kept["Stealth", ""] = Ability("Stealth", "Only some of the unit's models have it.", kind="datasheet")
    for group in groups:
        _settle_invulnerable(group, shared.abilities + group.abilities)
    return tuple(_with_carriers(ability, shared, groups) for ability in kept.values())


def _limited(abilities: list[Ability]) -> set[str]:
    """The defences that some text gives against only some kinds of harm."""
    stated = [grant.phrase for each in abilities if each.text for grant in read_defences(each.name, each.text).grants]
    limited = {phrase.partition(" against")[0] for phrase in stated if " against" in phrase}
    return limited.union(*(limited_in(each.text) for each in abilities))


def _with_carriers(ability: Ability, shared: ModelGroup, groups: list[ModelGroup]) -> Ability:
    key = (ability.name, ability.text)
    loose = shared.held.get(key, 0)
    if loose and ability.kind not in ("wargear", "enhancement"):
        return ability
    counts = [min(group.count, group.held.get(key, 0)) for group in groups]
    if loose:
        # The file doesn't say who has it. An enhancement is the character's, or else that of the unit's champion.
        order = list(range(len(groups)))
        if ability.kind == "enhancement":
            order.sort(key=lambda at: ("Character" not in groups[at].keywords, groups[at].count))
        for at in order:
            taken = min(loose, groups[at].count - counts[at])
            counts[at], loose = counts[at] + taken, loose - taken
    if not any(counts) or counts == [group.count for group in groups]:
        return ability
    return replace(ability, carriers=tuple(Carrier(at, count) for at, count in enumerate(counts) if count))


def _receivers(grant: Grant, holder: ModelGroup | None, groups: list[ModelGroup]) -> list[ModelGroup]:
    if grant.excluding:
        groups = [group for group in groups if not names.is_part(grant.excluding, group.name)]
    if holder and grant.to != "unit":
        return [group for group in groups if group is holder]
    if grant.to == "bearer":
        return groups if sum(group.count for group in groups) == 1 else []
    named = [group for group in groups if names.is_part(grant.named, group.name)] if grant.named else []
    return named or groups


def _settle_invulnerable(group: ModelGroup, abilities: list[Ability]) -> None:
    """Leave the best unconditional save on the profile, and the conditional ones among the rules."""
    if group.profile is None:
        return
    written = group.profile.invulnerable
    if not written and not group.rules:
        return
    if limited := _LIMITED_SAVE.fullmatch(written):
        written = f"{limited[1]}+"
        if "*" not in limited[2]:
            group.rules.append(f"Invulnerable {written} {'in melee' if 'melee' in limited[2].lower() else 'at range'}")
        elif not any(rule.startswith(f"Invulnerable {written}") for rule in group.rules):
            # The star points to an ability. If that sets no limit that is understood, the user has to look.
            texts = [ability.text.lower() for ability in abilities if "invulnerable" in ability.text.lower()]
            if not any(re.search(r"cannot re-roll", text) for text in texts) and not _improves_on(group, written):
                return
    if any(rule.startswith(f"Invulnerable {written} ") for rule in group.rules):
        written = ""
    always = [rule[-2:] for rule in group.rules if rule.startswith("Invulnerable") and rule.endswith("+")]
    group.rules = [rule for rule in group.rules if not (rule.startswith("Invulnerable") and rule.endswith("+"))]
    best = min(filter(None, (written, *always)), default="")
    if best != group.profile.invulnerable:
        group.profile = replace(group.profile, invulnerable=best)


def _improves_on(group: ModelGroup, save: str) -> bool:
    return any(rule.startswith("Invulnerable") and rule < f"Invulnerable {save}" for rule in group.rules)

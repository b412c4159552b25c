"""Gathers a text's grants into effects: one roll of mortal wounds from its results, a difference from an "instead"."""

from dataclasses import replace

from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import THE_ROLL, Grant, Roll
from desktop_app.model.abilities.grammar.results.receivers import Draft, draft, without_phase
from desktop_app.model.abilities.grammar.results.wounds import harm_drafts
from desktop_app.model.abilities.grammar.who.names import negated
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import valid_rule

_CHANGE = r"([+-]\d+)( [^:]*)"


def drafts_of(grants: list[Grant], game: str) -> tuple[list[Draft], list[str]]:
    """The effects, and the clauses that can't be said as effects."""
    drafts: list[Draft] = []
    left_over: list[str] = []
    harms: list[Grant] = []
    replacing: dict[str, bool] = {}  # Sentence of an "instead" -> whether it stands in for anything of its own kind.
    apart = (each for one in grants for each in _for_each_party(_on_critical_wound(one)))
    for grant in (each for one in apart for each in _by_excuse(one)):
        if grant.on in ("mortal", "variation"):
            harms.append(grant)
        elif grant.on == "nothing" or not (found := draft(grant)) or not _is_a_rule(found.effect.rule, game):
            left_over.append(grant.clause)
        elif "instead" in found.scope.marks and drafts:
            key = str(found.scope.gates) + str(found.scope.facts)
            replacing[key] = _add_instead(drafts, found) or replacing.get(key, False)
            if not replacing[key]:
                left_over.append(grant.clause)
        else:
            drafts.append(found)
    for dealt, variations in _by_roll(harms):
        made, whole = harm_drafts(dealt, variations)
        for one in made:
            whole = _add_harm(drafts, one, dealt[0], alone=len(made) == 1) and whole
        left_over += [] if whole else [(variations or dealt)[-1].clause]
    return _merged_skills(drafts), left_over


def _is_a_rule(text: str, game: str) -> bool:
    """A text may hold a number past the limits, or an ability of another game."""
    rule = valid_rule(text)
    return rule is not None and (game not in GAMES or GAMES[game].has(rule.phrase))


def _for_each_party(grant: Grant) -> list[Grant]:
    """ "This unit and friendly Clockwork units" are two receivers."""
    for role in ("holder", "attacker", "target"):
        party = getattr(grant.scope, role)
        if party and party.partner and grant.on != "mortal":
            own = grant.scope._replace(**{role: party._replace(partner=None)})
            if "of partner" in own.marks:  # "While they are within 12" of this unit" always holds of this unit.
                own = own._replace(gates=tuple(gate for gate in own.gates if gate.words or gate.shared))
            return [grant._replace(scope=own), grant._replace(scope=grant.scope._replace(**{role: party.partner}))]
    return [grant]


def _by_excuse(grant: Grant) -> list[Grant]:
    """One grant for those whose keyword excuses them from a condition, and one for the rest."""
    scope = grant.scope
    excuse = next((one for one in scope.facts if one.kind == "excusing"), None)
    gate = next((one for one in reversed(scope.gates) if one.words and not one.shared), None)
    if excuse is None or gate is None or grant.on not in ("attack", "body"):
        return [grant]
    facts = tuple(one for one in scope.facts if one != excuse)
    has = excuse._replace(kind="keyword")
    excused = scope._replace(facts=(*facts, has), gates=tuple(one for one in scope.gates if one != gate))
    rest = scope._replace(facts=(*facts, has._replace(value=negated(has.value))))
    return [grant._replace(scope=excused), grant._replace(scope=rest)]


def _on_critical_wound(grant: Grant) -> Grant:
    if grant.on != "mortal" or "critical wound" not in grant.scope.marks or grant.scope.band or not grant.phrase:
        return grant
    wounds = f"{grant.phrase.upper()} mortal wound{'s' * (grant.phrase != '1')}"
    return Grant(wounds, "attack", grant.scope._replace(holder=None), grant.clause)


def _by_roll(harms: list[Grant]) -> list[tuple[list[Grant], list[Grant]]]:
    """The harms that go by each roll, with that roll's variations. Exploding on death is left out."""
    groups: dict[tuple[Roll | int | None, str], list[Grant]] = {}
    key = None
    for place, harm in enumerate(harms):
        scope = harm.scope
        if harm.on == "mortal" and ("death" not in scope.marks or "attacker" in scope.marks):
            if not (key and {"instead", "more"} & set(scope.marks)):
                key = scope.roll if scope.band or harm.phrase == THE_ROLL else place, scope.option
            groups.setdefault(key, []).append(harm)
    return [
        (dealt, [one for one in harms if one.on == "variation" and one.scope.roll == roll])
        for (roll, _), dealt in groups.items()
    ]


def _add_harm(drafts: list[Draft], new: Draft, harm: Grant, alone: bool) -> bool:
    """Harms that come together are one sum. What goes on to other units after the first is not this target's.

    False if it has a condition of its own, which may add it to the first or put it in its place.
    """
    earlier = [at for at, one in enumerate(drafts) if one.effect.mortal and one.scope.option == new.scope.option]
    if not earlier or not alone:
        drafts.append(new)
    elif "other" not in harm.scope.marks:
        first = drafts[earlier[-1]]
        if any(gate.words and not gate.is_result for gate in harm.scope.gates):
            return False
        if replace(first.effect, mortal=new.effect.mortal) == new.effect:
            drafts[earlier[-1]] = first._replace(
                effect=replace(first.effect, mortal=f"{first.effect.mortal} + {new.effect.mortal}")
            )
        else:
            drafts.append(new)
    return True


def _add_instead(drafts: list[Draft], new: Draft) -> bool:
    """Adds an effect that stands in for another. Of a change it gives the difference. False if none is of its kind."""
    rule = new.effect.rule
    change = pattern(_CHANGE).match(rule)
    phase = rule.removeprefix(without_phase(rule))  # After any keywords.
    for earlier in drafts:
        old = pattern(_CHANGE).match(earlier.effect.rule)
        if change and old and old[2] in (change[2], change[2] + phase):
            more = int(change[1]) - int(old[1])
            difference = f"{more:+}{rule[len(change[1]) :]}"
            if more and valid_rule(difference):
                drafts.append(new._replace(effect=replace(new.effect, rule=difference)))
                return True
            return not more and _is_narrower(new, earlier)
    kind = rule.split()[:2] if rule.startswith("Re-roll") else rule.split()[:1]
    widens = not change and any(
        one.effect.rule.replace(":", "").split()[: len(kind)] == [word.rstrip(":") for word in kind] for one in drafts
    )
    drafts.append(new)
    return widens


def _is_narrower(new: Draft, earlier: Draft) -> bool:
    """Whether the earlier effect holds whenever the new one does."""
    ranges = [{need for need in one.effect.needs if need.startswith("within")} for one in (new, earlier)]
    return (
        ranges[0] >= ranges[1]
        and new.effect.only == earlier.effect.only
        and {*new.scope.gates} >= {*earlier.scope.gates}
    )


def _merged_skills(drafts: list[Draft]) -> list[Draft]:
    """A change to both Ballistic Skill and Weapon Skill is one phrase."""
    merged: list[Draft] = []
    for one in drafts:
        rule = one.effect.rule
        last = merged[-1] if merged else None
        plain = replace(one.effect, rule=without_phase(rule))
        pair = {plain.rule + " in melee", plain.rule + " at range"}
        if (
            " Skill" in rule
            and last
            and {rule, last.effect.rule} == pair
            and (replace(last.effect, rule=plain.rule), last.scope.gates) == (plain, one.scope.gates)
        ):
            merged[-1] = one._replace(effect=plain)
        else:
            merged.append(one)
    return merged

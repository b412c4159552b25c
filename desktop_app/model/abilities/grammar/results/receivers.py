"""Turns a grant into an effect: who gets it, in which phase, and on what conditions."""

from typing import NamedTuple

from desktop_app.model.abilities.effects import Effect, Receiver
from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import ALWAYS, TEST_RESULTS, Gate, Grant, Party, Phase, Scope, own_gate
from desktop_app.model.abilities.grammar.who.names import CORE_KEYWORDS, negated

_ENDINGS = {"": "", "melee": " in melee", "shooting": " at range"}
# What is done to an attack -> the same as its target's defence.
_DEFENCES = (
    (r"(-\d+) to hit", r"\1 to be hit"),
    (r"(-\d+) to wound", r"\1 to be wounded"),
    (r"(-\d+) (AP|Damage)", r"\1 \2 taken"),
    (r"Halve Damage", "Halve damage taken"),
    (r"Damage 1", "Damage taken is 1"),
    (r"Damage 0", "First failed save deals no damage"),
    (r"No critical hits", "No critical hits taken"),
)
_OF_TARGET = r"charged|below strength|below half|not below half|full strength|has \d+ models"
_OF_OWN = r"leading|led|charged|stationary|below strength|below half|full strength|wounds (?:left|lost) \d+"
# What an enemy may be given. A gift to one is far rarer than a sentence whose "that unit" was misunderstood.
_HINDRANCE = r"-|(?:Attacks|Damage|Strength|AP|Save|Toughness) \d"
_IMPLIED = {"below half": "below strength", "target below half": "target below strength"}


class Draft(NamedTuple):
    """An effect whose switch has no label yet."""

    effect: Effect
    scope: Scope


class _Placed(NamedTuple):
    phrase: str
    receiver: Party
    other: Party | None  # The far side of the attack.
    attacking: bool


def draft(grant: Grant) -> Draft | None:
    """None if no phrase can say it."""
    scope = grant.scope
    placed = _place(grant)
    if placed is None:
        return None
    phrase, receiver, other, attacking = placed
    scope = receiver.scope | (other.scope if other else ALWAYS) | scope
    phrase = _with_marks(phrase, scope, attacking)
    if not phrase or (scope.weapons and not attacking and not (phrase := _against_weapons(phrase, scope))):
        return None
    sorted_facts = _Facts(scope, receiver, other, attacking)
    keywords = _tests(sorted_facts.against)
    if keywords is None or (keywords and ": " in phrase):
        return None
    gates = sorted_facts.gates
    if keywords and not attacking:  # A defence can't ask for its attacker's keywords.
        gates, keywords = [*gates, Gate(f"Attacker is {keywords}", shared=True)], ""
    if not attacking and receiver.side != "enemy":
        gates = [
            gate._replace(words=pattern("^[Tt]arget ").sub("Attacker " if gate.shared else "attacker ", gate.words))
            for gate in gates
        ]
    if phrase.startswith("First failed") and not {"rare", "paid"} & set(scope.marks) and receiver.side != "friends":
        gates = [gate for gate in gates if gate.words or gate.shared]  # Nobody declines it.
    elif "once" in scope.marks or ("for good" in scope.marks and "charge" in scope.marks):
        gates.append(Gate())
    if phrase.startswith("Toughness") and "frame" in scope.marks:
        # A unit of two kinds of model that is as tough as one kind: it starts with both.
        gates = [gate for gate in gates if not gate.words.startswith("contains one or more")]
    ends_first = not attacking and "own turn" in scope.marks and scope.lasts in ("phase", "turn")  # Before the enemy's.
    if receiver.side == "enemy" or ends_first or {"anyone", "keyed"} & set(scope.marks):
        gates = gates or [Gate()]
    phase = "" if phrase.startswith("Overwatch") else _phase(scope, attacking)
    effect = Effect(
        rule=phrase + (f": {keywords}" if keywords else "") + _ENDINGS[phase],
        to=receiver.side,
        weapons=scope.weapons if attacking else (),
        only=", ".join(dict.fromkeys(sorted_facts.only)),
        only_units=bool(sorted_facts.only) and (receiver.units or not receiver.only),
        others=("others" in scope.marks and receiver.side == "unit")
        or ("other" in receiver.scope.marks and receiver.side == "friends"),
        companions=attacking and "companions" in scope.marks,
        needs=sorted_facts.needs(overwatch="overwatch" in scope.marks and not phrase.startswith("Overwatch")),
        led_by=", ".join(sorted_facts.led_by),
        carrying=tuple(sorted_facts.carrying),
    )
    return Draft(effect, scope._replace(gates=tuple(gates)))


def without_phase(rule: str) -> str:
    return rule.removesuffix(_ENDINGS["melee"]).removesuffix(_ENDINGS["shooting"])


def mortal_draft(dice: str, scope: Scope, *details: Gate) -> Draft:
    victim = scope.holder
    assert victim
    against = [*victim.only, *(one.value for one in (victim.scope | scope).facts if one[:2] == ("enemy", "keyword"))]
    per = scope.roll.per if scope.roll and scope.band else ""
    effect = Effect(
        mortal=dice,
        per_model=per == "model",
        per_target_model=per == "target model",
        phase=scope.moment or ("melee" if {"charge", "fight"} & set(scope.marks) else ""),
        against=", ".join(dict.fromkeys(against)),
        only=", ".join(dict.fromkeys(one.value for one in scope.facts if one[:2] == ("friends", "keyword"))),
    )
    tests = (gate for gate in scope.gates if gate in TEST_RESULTS.values())
    return Draft(effect, scope._replace(gates=(Gate(), *tests, *details)))


def _place(grant: Grant) -> _Placed | None:
    scope, phrase = grant.scope, grant.phrase
    attacker, target, holder = scope.attacker, scope.target, scope.holder
    if attacker and attacker.side == "friends" and target and target.side != "enemy":
        # "A Walker model" that attacks us is no friend, and "a model" that does is no longer just anyone.
        attacker = attacker._replace(side="enemy", scope=attacker.scope.unmarked("anyone"))
    if grant.on == "body":
        receiver = holder or target
        if receiver is None or (
            receiver.side == "enemy"
            and ((attacker and attacker.side != "enemy") or not pattern(_HINDRANCE).match(phrase))
        ):
            return None
        return _Placed(phrase, receiver, attacker if attacker and attacker.side == "enemy" else None, False)

    if not attacker and holder and not (target and (target.side == "enemy") == (holder.side == "enemy")):
        attacker = holder
    if attacker and target and "enemy" not in (attacker.side, target.side):
        return None
    if attacker and attacker.side != "enemy":
        return _Placed(phrase, attacker, target, True)
    if target and target.side != "enemy":
        for done, defence in _DEFENCES:
            if match := pattern(done).fullmatch(phrase):
                return _Placed(match.expand(defence), target, attacker, False)
        return None
    if attacker and phrase == "No critical hits":  # It is a defence of whoever that enemy attacks.
        return _Placed("No critical hits taken", Party("friends", scope=own_gate()), attacker, False)
    if attacker:
        return _Placed(phrase, attacker, None, True) if pattern(_HINDRANCE).match(phrase) else None
    # Nobody marks an enemy to hinder their own attacks on it: that target was misunderstood.
    return _Placed(phrase, Party("friends"), target, True) if target and phrase[0] != "-" else None


def _with_marks(phrase: str, scope: Scope, attacking: bool) -> str:
    if scope.band and scope.band.each and scope.roll and (scope.roll.dice != 1 or scope.roll.per):
        return ""  # It scales with the number of successes.
    if "unsayable" in scope.marks or (
        attacking and pattern(r"Halve|No critical|Damage 0|Attacks 0|Strength 0").match(phrase)
    ):
        return ""
    if phrase.startswith("Overwatch") and "overwatch" not in scope.marks and "resolving" not in scope.marks:
        return ""
    limited = bool({"once", "rare", "first"} & set(scope.marks))
    if phrase.startswith("First failed"):
        return phrase if limited and "twice" not in scope.marks else ""
    if _is_for_one_attack(phrase, scope, limited):
        return ""
    if "stronger" in scope.marks:
        return f"{phrase} by higher Strength" if phrase.endswith("to be wounded") else ""
    if "critical wound" in scope.marks:
        return f"{phrase} on critical wound" if pattern(r"\+\d AP$|.* mortal wounds?$").match(phrase) else ""
    return phrase


def _is_for_one_attack(phrase: str, scope: Scope, limited: bool) -> bool:
    """A phrase would change all of them."""
    if "single" in scope.marks:
        return False
    if "frame" in scope.marks:
        return limited and not scope.lasts
    return "any die" in scope.marks or (limited and not scope.lasts and phrase.startswith("Re-roll"))


def _against_weapons(phrase: str, scope: Scope) -> str:
    psychic = scope.weapons == ("Psychic",) and pattern(r"Feel No Pain \d\+").fullmatch(phrase)
    return f"{phrase} against psychic attacks" if psychic else ""


def _phase(scope: Scope, attacking: bool) -> Phase:
    if scope.phase:
        return scope.phase
    if "BS" in scope.marks or "WS" in scope.marks:
        return "shooting" if "BS" in scope.marks else "melee"
    if scope.lasts in ("", "phase") or (scope.lasts == "turn" and scope.moment == "melee" and attacking):
        return scope.moment
    return ""


def _tests(terms: list[str]) -> str | None:
    """A rule's tests of the target's keywords. Of two that it must have, the later is the narrower."""
    barred = [term.removeprefix("non-") for term in dict.fromkeys(terms) if term.startswith("non-")]
    wanted = [term for term in dict.fromkeys(terms) if not term.startswith("non-")][-1:]
    if wanted and set(wanted[0].split()) <= set(CORE_KEYWORDS):
        wanted = wanted[0].split()
    if any(len(set(each.split()) & set(CORE_KEYWORDS)) > 1 for term in wanted + barred for each in term.split("/")):
        return None
    return ", ".join(wanted + ["non-" + "/".join(barred)] * bool(barred))


class _Facts:
    """Sorts the facts of a scope into the fields of an effect. One about a third party becomes a gate."""

    def __init__(self, scope: Scope, receiver: Party, other: Party | None, attacking: bool) -> None:
        self.gates = list(scope.gates)
        self.only = ["non-Character" if term == "Bodyguard" else term for term in receiver.only]
        self.against = list(other.only if other else ())
        self.led_by: list[str] = []
        self.carrying: list[str] = []
        self._needs: list[str] = []
        for side, kind, value in scope.facts:
            ours = _same_side(side, receiver.side)
            theirs = side == "enemy" and not ours and attacking
            if kind == "keyword" and (ours or side == "enemy"):
                terms = self.only if ours else self.against
                terms[:] = [*(term for term in terms if term != negated(value)), value]  # The later "if" holds.
            elif kind in ("led by", "carrying") and ours:
                (self.led_by if kind == "led by" else self.carrying).append(value)
            elif (
                (value.startswith("within") and (ours or side == "enemy"))
                or value == "half range"
                or (kind == "need" and ours and side != "enemy" and pattern(_OF_OWN).fullmatch(value))
            ):
                self._needs.append(value)
            elif kind == "need" and theirs and pattern(_OF_TARGET).fullmatch(value):
                self._needs.append(f"target {value}")
            else:
                self.gates.append(Gate("" if value.startswith("within") else "target " * theirs + in_words(value)))

    def needs(self, overwatch: bool) -> tuple[str, ...]:
        needs = list(dict.fromkeys(self._needs + ["overwatch"] * overwatch))
        weaker = {_IMPLIED.get(need) for need in needs}
        for start, strictest in (("within", min), ("target has", max), ("wounds lost", max), ("wounds left", min)):
            alike = [need for need in needs if need.startswith(start)]
            if alike:
                kept = strictest(alike, key=lambda need: int(pattern(r"\D").sub("", need)))
                weaker.update(need for need in alike if need != kept)
        return tuple(need for need in needs if need not in weaker)


def in_words(need: str) -> str:
    need = pattern(r"has (\d+) models").sub(r"has \1 or more models", need)
    return "damaged" if need == "wounds lost 1" else need


def _same_side(first: Receiver, second: Receiver) -> bool:
    return first == second or {first, second} == {"self", "unit"}

"""How each of a unit's abilities stands, all its effects taken together, as the window tells it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.filters import reaches
from desktop_app.model.army.applying.in_play import gains_in_play, once_gained
from desktop_app.model.army.applying.readings import is_corrected, reading_of
from desktop_app.model.army.applying.standings import Stance, Standing, is_shared, standings_of
from desktop_app.model.army.applying.words import effect_in_words
from desktop_app.model.army.units import OWN_RULES, Ability, Unit

# "not read": it may change damage, but some of it is left out. "off" and "waiting" are as for a standing.
Verdict = Literal["applied", "off", "waiting", "not read", "turned off", "idle"]

_KINDS = {"": "ability", "datasheet": "ability", OWN_RULES: "rules of its profile"}
_SUMMED_UP: dict[Verdict, str] = {
    "not read": "not read",
    "applied": "applied",
    "off": "off",
    "waiting": "waiting",
    "turned off": "turned off",
}


class Line(NamedTuple):
    words: str
    verdict: Verdict
    why: str = ""  # A clause in lower case.
    brief: str = ""  # Without its switch, and without whom it is for if it is known to reach the unit.


class Account(NamedTuple):
    position: int  # In the unit.
    ability: Ability
    verdict: Verdict
    lines: tuple[Line, ...]  # One for each effect, and for what is left out.
    switches: tuple[str, ...] = ()  # The labels of those that it can use.
    unswitched: bool = False  # Some of it needs no switch.

    @property
    def lone_switch(self) -> str:
        """The label of the one switch that all of it waits for; empty if there is no such one."""
        alone = len(self.switches) == 1 and self.verdict != "not read" and not self.unswitched
        return self.switches[0] if alone else ""

    @property
    def gist(self) -> str:
        """Its lines as one: what is left out comes first, and idle effects only if there is nothing else."""
        telling = [line for line in self.lines if line.verdict != "idle"] or self.lines
        briefs = (
            (line.brief or line.words) + " if switched on" * (line.verdict == "off" and not self.lone_switch)
            for line in sorted(telling, key=_is_read)
        )
        words = "; ".join(dict.fromkeys(briefs))
        return f"Turned off: {words}" if self.verdict == "turned off" else words

    @property
    def whose(self) -> str:
        """The leader, or the part of the army, that it is from; empty if it is the unit's own."""
        return self.ability.title.removesuffix(self.ability.name).removesuffix(": ")

    @property
    def details(self) -> list[str]:
        """Each line with why it doesn't count."""
        return [f"{line.words} ({line.why})" if line.why else line.words for line in self.lines]

    @property
    def source(self) -> str:
        """Such as "Detachment rule, corrected by you"."""
        ability = self.ability
        cost = f"{ability.cost} CP" * bool(ability.cost)
        corrected = "corrected by you" * (ability.automatic and is_corrected(ability) and not ability.off)
        words = ", ".join(filter(None, (_KINDS.get(ability.kind, ability.kind), cost, corrected)))
        return words[0].upper() + words[1:]


def accounts_of(unit: Unit, game: str, stances: Sequence[Stance]) -> list[Account]:
    """An effect counts as it does in the stance where it gets furthest. Copies that stand alike are told once."""
    by_stance = [standings_of(unit, game, stance) for stance in stances]
    best: dict[int, list[Standing]] = {}
    for alike in zip(*by_stance, strict=True):
        best.setdefault(alike[0].ability, []).append(min(alike, key=_hindrance))
    distinct: dict[object, Account] = {}
    for at, ability in enumerate(unit.abilities):
        account = _account(at, ability, game, best.get(at, []), unit)
        distinct.setdefault((ability.name, ability.text, account.verdict, account.lines), account)
    return list(distinct.values())


def account_alone(ability: Ability, game: str, army: Sequence[Unit] = ()) -> Account:
    """Of an ability that is with no unit: one of a whole `army`, or one that is being written."""
    reading = reading_of(ability, game)
    effects = reading.effects if reading else ()
    return _account(0, ability, game, [one for each in effects for one in _standings_in(army, ability, each)])


def _standings_in(army: Sequence[Unit], ability: Ability, effect: Effect) -> Iterator[Standing]:
    """One for each switch that the effect has among the army's units."""
    forms = [effect]
    if army and ability.giver and not is_shared(effect, ability) and not any(_has(unit, ability) for unit in army):
        yield Standing(0, effect, "waiting", "no unit of this army is known to have it")
        return
    if army and effect.only and effect.to != "enemy":
        gained = [(once_gained(effect, gains_in_play(unit.abilities), unit), unit) for unit in army]
        reaching = [replace(form, only=effect.only) for form, unit in gained if reaches(form.only, unit)]
        if not reaching:
            yield Standing(0, effect, "waiting", "no unit of this army is known to be such")
        forms = [form for form in reaching if form.switch] or reaching
    for form in dict.fromkeys(forms):
        is_on = not form.switch or any(form.switch in unit.switches for unit in army)
        yield Standing(0, form, "applied" if is_on else "off")


def _has(unit: Unit, ability: Ability) -> bool:
    return any(each.name == ability.name and not each.giver for each in unit.abilities)


def summed_up(accounts: Iterable[Account]) -> str:
    """Such as "1 not read, 3 applied, 1 off"."""
    counts = Counter(each.verdict for each in accounts)
    return ", ".join(f"{counts[verdict]} {words}" for verdict, words in _SUMMED_UP.items() if counts[verdict])


def _account(
    position: int, ability: Ability, game: str, standings: Sequence[Standing], unit: Unit | None = None
) -> Account:
    reading = reading_of(ability, game)
    lines = [_line(each, game, unit) for each in standings]
    if reading is None:
        lines.append(Line("Not applied: its text has not been read", "not read"))
    elif reading.status == "unread":
        # A stratagem counts only when it is used, so nothing is amiss while it isn't.
        words = f'Not read: "{reading.unread}"' if reading.unread else "Not read"
        lines.append(Line(words, "idle" if ability.cost else "not read"))
    verdicts = {"turned off" if ability.off else "idle", *(line.verdict for line in lines)}
    order: tuple[Verdict, ...] = ("turned off", "not read", "applied", "off", "waiting", "idle")
    verdict = next(each for each in order if each in verdicts)
    labels = dict.fromkeys(each.effect.switch for each in standings if each.state in ("applied", "off", "waiting"))
    told = tuple(dict.fromkeys(lines)) or (Line("Changes no damage", "idle"),)
    return Account(position, ability, verdict, told, tuple(filter(None, labels)), "" in labels)


def _line(standing: Standing, game: str, unit: Unit | None) -> Line:
    effect, state = standing.effect, standing.state
    arrives = effect.to == "friends" and unit is not None and state != "idle"
    bearers = _bearers(unit, standing.models) if unit and effect.to == "self" else ""
    brief = effect_in_words(replace(effect, to="unit", only="") if arrives else effect, game, bearers, switch=False)
    words = effect_in_words(effect, game, bearers)
    if state == "not applied":
        return Line(words, "not read", f"not applied: {standing.why}", f"Not applied: {brief}")
    why = "" if state == "off" else standing.why
    need = why.removeprefix("it holds only ")
    return Line(words, state, "not so here" if state == "waiting" and need in words else why, brief)


def _bearers(unit: Unit, counts: Sequence[int]) -> str:
    """Who "this model" is, in a unit of several."""
    size, reached = sum(model.count for model in unit.models), sum(counts)
    if size < 2 or not reached:
        return ""
    groups = [model for model, count in zip(unit.models, counts, strict=True) if count]
    if len(groups) == 1 and groups[0].count == 1 and groups[0].name:
        return groups[0].name
    return "every model" if reached == size else f"{reached} of {size} models"


def _hindrance(standing: Standing) -> tuple[int, bool]:
    """Of reasons to be idle, that of the wrong side or phase says the least."""
    rank = ("applied", "off", "waiting", "not applied", "idle").index(standing.state)
    return rank, standing.why.startswith(("it counts only when", "it holds only"))


def _is_read(line: Line) -> bool:
    return line.verdict != "not read"

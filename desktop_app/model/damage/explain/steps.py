"""The working behind a matchup's mean, line by line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.damage.core.tally import attack_count
from desktop_app.model.damage.core.volley import NEVER, Attacks
from desktop_app.model.damage.explain.formulas import Step, Way, amount, chance_step, face, odds, one_of, ratio, way_of
from desktop_app.model.damage.explain.ledger import Account, Meeting, accounts
from desktop_app.model.damage.explain.save_step import save_step
from desktop_app.model.damage.explain.sources import with_sources
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.volleys import weapon_name
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.phrase import Phrase

__all__ = ["Section", "Step", "explain"]

_ROUNDING = 1e-11
_VISIBLE = 0.005  # Less prints as 0.00, and gets no line.
_DAMAGE_RULES = (v.DAMAGE, v.REROLL_DAMAGE, v.REROLL_ONE_DAMAGE, v.MELTA, v.IGNORES_WARD)


class Section(NamedTuple):
    title: str  # The names of the pool's weapons, or "Total".
    steps: tuple[Step, ...]
    attacker: int | None = None  # Its position in the matchup; None for the total.
    weapons: tuple[int, ...] = ()  # Their positions in that attacker.


def explain(matchup: Matchup) -> tuple[Section, ...]:
    """A section for each pool, in the order of attack, and a total unless there is just one.

    The last step of the last section is the mean of the wounds lost.
    """
    books, mean = accounts(matchup)
    sections = []
    for index, (attacker, book) in enumerate(zip(matchup.attackers, books, strict=True)):
        owner = f"{attacker.name or f'Attacker {index + 1}'}: " if len(books) > 1 else ""
        for account in book:
            title = owner + listed(list(dict.fromkeys(map(weapon_name, account.pool))))
            positions = tuple(entry.position for entry in account.pool)
            working = _Working(account)
            sections.append(Section(title, with_sources(working.steps(), working.in_force), index, positions))
    if len(sections) != 1:
        parts = " + ".join(amount(section.steps[-1].value) for section in sections)
        why = "" if sections else "No weapon attacks in this situation"
        sections.append(Section("Total", (Step("Mean damage", mean, parts, why=why),)))
    return tuple(sections)


class _Working:
    """One pool's steps. Where the target may have changed before the pool, they average over what it then is."""

    def __init__(self, account: Account) -> None:
        self.account, self.toll, self.meetings = account, account.toll, account.meetings
        self.maker = account.assault.maker
        self.game = self.maker.game
        self.entry = account.pool[0]
        self.weapon = self.entry.weapon
        self.volleys = [meeting.volley for meeting in self.meetings]
        self.settings = [self.maker.setting(self.entry, meeting.sight) for meeting in self.meetings]
        self.attacks = self.total(lambda meeting: meeting.attacks)
        self.hits = self.total(lambda meeting: meeting.hits)
        self.criticals = self.total(lambda meeting: meeting.critical_wounds)
        self.unsaved = self.total(lambda meeting: meeting.critical_wounds * (meeting.volley.critical == "unsaved"))
        self.wounds = self.total(lambda meeting: meeting.ordinary_wounds) + self.criticals

    @property
    def in_force(self) -> list[Active]:
        return [*(setting.rules for setting in self.settings), *(each.rules for each in self.maker.defences)]

    def total(self, count: Callable[[Meeting], float]) -> float:
        return sum(map(count, self.meetings))

    def named(self, *phrases: Phrase) -> str:
        """The attack's rules in force that have these phrases."""
        texts = (rule.text for setting in self.settings for phrase in phrases for rule in setting.rules.get(phrase, ()))
        return ", ".join(dict.fromkeys(texts))

    def defended(self, *phrases: Phrase) -> str:
        """The same of the target's rules."""
        texts = (rule.text for _, rules in self.maker.defences for phrase in phrases for rule in rules.get(phrase, ()))
        return ", ".join(dict.fromkeys(texts))

    def steps(self) -> Iterator[Step]:
        if self.weapon.mortal:
            yield from self.mortal_entry(self.weapon.mortal)
        else:
            yield self.attack_step()
            yield from self.hit_steps()
            yield from self.wound_steps()
            yield from self.save_steps()
            yield from self.damage_steps()
        yield from self.loss_steps()

    def mortal_entry(self, lowest: int) -> Iterator[Step]:
        weapon, chance = self.weapon, (NEVER - lowest) / 6
        yield Step("Dice", self.attacks, f"{weapon.count} × {amount(weapon.attacks.mean)}", why="It makes no attacks")
        yield Step("Chance of each", chance, f"{NEVER - lowest}/6", face(lowest), is_chance=True)
        formula = f"{amount(self.attacks)} × {odds(chance)} × {amount(weapon.dealt.mean)}"
        yield Step("Damage", self.toll.mortals, formula, why=f"Mortal wounds, {weapon.dealt} each, which carry over")

    def attack_step(self) -> Step:
        counts = list(dict.fromkeys(volley.attacks for volley in self.volleys))
        why = " or ".join("; ".join(map(_attacks_in_words, entries)) for entries in counts)
        if setters := self.named(v.SET_ATTACKS):
            why += f", set by {setters}"
        if len(counts) > 1:
            return Step("Attacks", self.attacks, why=f"{why}, as the target then stands")
        each = [(entry.weapons, attack_count((entry._replace(weapons=1),)).mean) for entry in counts[0]]
        formula = " + ".join(f"{count} × {amount(mean)}" if count > 1 else amount(mean) for count, mean in each)
        return Step("Attacks", self.attacks, formula, why=why)

    def hit_steps(self) -> Iterator[Step]:
        ways = []
        for meeting, setting in zip(self.meetings, self.settings, strict=True):
            need = self.maker.to_hit(self.entry, setting)
            matter = meeting.volley.has_critical_hits
            basis = f"{self.game.weapon_fields['skill']} {self.weapon.skill}+"
            ways.append((meeting.attacks, way_of(need, basis, matter) if need else Way("auto", "Torrent", "1", 1.0)))
        chance = chance_step("Chance to hit", ways)
        yield chance
        formula = f"{amount(self.attacks)} × {odds(chance.value)}"
        if regained := self.total(lambda meeting: meeting.hits_rerolled * meeting.volley.hit.fresh.success):
            yield _single_reroll("Hits", regained, self.total(lambda meeting: meeting.hits_rerolled))
            formula += f" + {amount(regained)}"
        if any(volley.has_critical_hits for volley in self.volleys):
            criticals = self.total(lambda meeting: meeting.critical_hits)
            share = f"{amount(self.attacks)} × {odds(ratio(criticals, self.attacks))}"
            abilities = (v.SUSTAINED_HITS, v.LETHAL_HITS, v.CRIT_MORTAL)
            yield Step("Critical hits", criticals, share, why=self.named(*abilities))
            if extra := self.total(lambda meeting: meeting.extra_hits):
                formula += f" + {amount(criticals)} × {amount(extra / criticals)}"
        yield Step("Hits", self.hits, formula)

    def wound_steps(self) -> Iterator[Step]:
        ways = []
        for meeting, setting in zip(self.meetings, self.settings, strict=True):
            _, strengths, need = self.maker.to_wound(self.entry, setting, meeting.sight)[meeting.wound_test]
            basis = f"Wounds on {need.base}+"
            if strengths:
                span = f"S{strengths[0]}" + (f"–{strengths[-1]}" if strengths[-1] > strengths[0] else "")
                basis = f"{span} against T{self.maker.toughness(meeting.sight)}: {need.base}+"
                changes = self.named(v.SET_STRENGTH), self.defended(v.SET_TOUGHNESS, v.TOUGHNESS)
                basis = ", ".join(filter(None, (basis, *changes)))
            way = way_of(need, basis, meeting.volley.has_critical_wounds)
            ways.append((meeting.wound_rolls, Way("auto", "Automatic wounds", "1", 1.0) if need.base == 1 else way))
        chance = chance_step("Chance to wound", ways)
        yield chance
        unrolled = self.total(lambda meeting: meeting.unrolled)
        dice = f"({amount(self.hits)} − {amount(unrolled)})" if unrolled else amount(self.hits)
        formula = f"{dice} × {odds(chance.value)}" + (f" + {amount(unrolled)}" if unrolled else "")
        if regained := self.total(lambda meeting: meeting.wounds_rerolled * meeting.wound.fresh.success):
            yield _single_reroll("Wounds", regained, self.total(lambda meeting: meeting.wounds_rerolled))
            formula += f" + {amount(regained)}"
        yield Step("Wounds", self.wounds, formula, why="Critical hits need no roll" if unrolled else "")
        if abilities := self.named(v.DEVASTATING_WOUNDS, v.CRITICAL_AP, v.CRITICAL_MORTALS):
            rolls = self.hits - unrolled
            formula = f"{dice} × {odds(ratio(self.criticals, rolls))}"
            yield Step("Critical wounds", self.criticals, formula, why=abilities)

    def save_steps(self) -> Iterator[Step]:
        toll, taken = self.toll, self.wounds - self.unsaved
        chance = save_step(self.account, taken)
        yield chance
        saves = f"({amount(self.wounds)} − {amount(self.unsaved)})" if self.unsaved else amount(self.wounds)
        formula, reasons = f"{saves} × (1 − {odds(chance.value)})", []
        if toll.blanked:
            formula += f" − {amount(toll.blanked)}"
            reasons.append("The first failed save deals no damage")
        if self.unsaved:
            formula += f" + {amount(self.unsaved)}"
            reasons.append(f"No save against {self.named(v.DEVASTATING_WOUNDS, v.CRIT_MORTAL)}")
        yield Step("Unsaved wounds", self.through, formula, why=". ".join(reasons))

    @property
    def through(self) -> float:
        """The wounds that deal their Damage."""
        return max(self.toll.failed_saves - self.toll.blanked, 0.0) + self.unsaved

    def damage_steps(self) -> Iterator[Step]:
        toll = self.toll
        formula = f"{amount(self.through)} × {amount(ratio(toll.damage, self.through))}"
        reasons = [f"Damage {one_of(str(volley.damage) for volley in self.volleys)}", self.named(v.SET_DAMAGE)]
        reasons += [self.named(*_DAMAGE_RULES), self.defended(v.DAMAGE_TAKEN_IS_ONE, v.HALVE_DAMAGE, v.DAMAGE_TAKEN)]
        if toll.mortals:
            formula += f" + {amount(self.criticals)} × {amount(toll.mortals / self.criticals)}"
            reasons.append(self.named(v.CRITICAL_MORTALS))
        yield Step("Damage", toll.damage + toll.mortals, formula, why=", ".join(dict.fromkeys(filter(None, reasons))))

    def loss_steps(self) -> Iterator[Step]:
        toll, lost = self.toll, self.account.lost
        damage = toll.damage + toll.mortals
        formula = amount(damage)
        if toll.ignored >= _VISIBLE:
            faces = {
                lowest
                for volley in self.volleys
                for guard in volley.guards
                for lowest in (guard.harm.ignored_on, guard.unsaved_harm.ignored_on, guard.mortals_ignored_on)
            }
            share = f"{formula} × {odds(toll.ignored / damage)}"
            roll = one_of(map(face, sorted(faces - {NEVER})))
            yield Step(self.game.reword("Ignored by Feel No Pain"), toll.ignored, share, roll, "Rolled for each point")
            formula += f" − {amount(toll.ignored)}"
        wasted = damage - toll.ignored - lost
        if wasted >= _VISIBLE:
            carries = self.game.carries_damage_over or self.weapon.mortal
            why = f"Damage beyond the wounds that {'the target' if carries else 'a model'} has left"
            why = ", ".join(filter(None, (why, self.defended(v.WOUNDS))))
            yield Step("Overkill", wasted, f"{formula} − {amount(lost)}", why=why)
            formula += f" − {amount(wasted)}"
        if formula != amount(damage):
            yield Step("Wounds lost", lost, formula)
        elif damage - lost > _ROUNDING * damage:
            yield Step("Wounds lost", lost, formula, why="Less than 0.01 is ignored or wasted")


def _single_reroll(what: str, regained: float, spent: float) -> Step:
    formula = f"{amount(spent)} × {odds(regained / spent)}"
    return Step(f"{what} from one re-roll", regained, formula, why="Spent on the first failure, if there is one")


def _attacks_in_words(entry: Attacks) -> str:
    words = f"{counted(entry.weapons, 'weapon')} with Attacks {entry.roll}"
    extras = (
        (entry.rerolled, "re-rolled if below average"),
        (entry.bonus, f"{entry.bonus:+} Attacks"),
        (entry.extra, f"+{entry.extra} at half range"),
        (entry.added, f"+{entry.added} for the target's size"),
    )
    return ", ".join([words, *(text for holds, text in extras if holds)])

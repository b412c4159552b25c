"""The re-roll's decision process by plain recursion over every die, for tiny matchups.

It takes the faces needed from the engine's maker, and shares nothing else with the solver. The save dice of a pool
are all seen before any Damage is rolled.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.rules.values import Reroll

FAIL, PLAIN, CRIT = range(3)


class State(NamedTuple):
    place: int
    held: bool
    blank: bool
    spares: frozenset  # Standing single re-rolls that are used up.


def results(roll):
    if roll is None:
        return {0: 1.0}
    totals = Counter(roll.plus + sum(faces) for faces in product(range(1, roll.sides + 1), repeat=roll.dice))
    return {total: ways / totals.total() for total, ways in sorted(totals.items())}


def sums(roll, times):
    totals = {0: 1.0}
    for _ in range(times):
        before, totals = totals, Counter()
        for (total, chance), (more, its) in product(before.items(), results(roll).items()):
            totals[total + more] += chance * its
    return totals


def kind(need, face):
    return CRIT if face >= need.critical else PLAIN if face >= need.lowest else FAIL


@cache
def throws(lowest, critical, reroll, dice):
    """Chances of the sorted dice, each a (kind, open) pair, after standing re-rolls."""
    if not dice:
        return {(): 1.0}
    need = type("Need", (), {"lowest": lowest, "critical": critical})
    again = {Reroll.ONES: 2, Reroll.FAILURES: lowest, Reroll.NON_CRITICAL: critical}.get(reroll, 0)
    found = Counter()
    for (others, chance), first, second in product(
        throws(lowest, critical, reroll, dice - 1).items(), *[range(1, 7)] * 2
    ):
        die = (kind(need, second), False) if first < again else (kind(need, first), reroll != Reroll.FORBIDDEN)
        found[tuple(sorted((*others, die)))] += chance / 36
    return found


class BruteForce:
    def __init__(self, matchup, goal):
        self.fight = fight = Fight(matchup)
        self.rewards = goal.rewards(fight)
        self.assaults = [Assault(fight, attacker) for attacker in matchup.attackers]
        self.run = cache(self.run)

    def value(self, held):
        return self.run((("turn", 0),), State(self.fight.defender.start, held, False, frozenset()))

    def run(self, tasks, state):
        if not tasks:
            return self.rewards[state.place]
        (name, *arguments), *rest = tasks
        return getattr(self, name)(tuple(rest), state, *arguments)

    def turn(self, rest, state, turn):
        if turn == len(self.assaults):
            return self.run(rest, state)
        sight = self.fight.defender.sight(state.place)
        return self.run((("pool", turn, 0, sight), ("turn", turn + 1)), state._replace(spares=frozenset()))

    def pool(self, rest, state, turn, index, opening):
        assault, game = self.assaults[turn], self.fight.game
        if index == len(assault.pools):
            return self.run(rest, state)
        pool, maker = assault.pools[index], assault.maker
        sight = self.fight.defender.sight(state.place)._replace(fives=opening.fives) if game.pools_weapons else opening
        volley, setting = maker.volley(pool, sight), maker.setting(pool[0], sight)
        exposed = sight.exposed if game.pools_weapons else len(self.fight.track.wounds) - self.fight.track.escorts
        following = ("pool", turn, index + 1, opening)

        def after_wounds(state, plain, critical):
            late = (("damage", volley, index, exposed, True),) * critical * (volley.critical == "unsaved")
            late += (("mortals", volley),) * critical * bool(volley.mortals)
            saved = {"ordinary": (0, plain + critical), "piercing": (critical, plain)}.get(volley.critical, (0, plain))
            then = (following, *late) if game.mortals_wait else (*late, following)
            return self.run((("saves", volley, index, exposed, *saved), *then, *rest), state)

        @cache
        def after_hits(state, plain, critical):
            free = [critical * (volley.shortcut == each) for each in ("ordinary wound", "critical wound")]
            return sum(
                chance * its * self.roll(state, need, plain + critical - sum(free) + extra, volley, index, 1, then)
                for chance, _, need in maker.to_wound(pool[0], setting, sight)
                for extra, its in sums(volley.extra_hits, critical).items()
                for then in [lambda state, plain, critical: after_wounds(state, plain + free[0], critical + free[1])]
            )

        attacks = {0: 1.0}
        for entry in volley.attacks:
            before, attacks = attacks, Counter()
            for (total, chance), (more, its) in product(before.items(), sums(entry.roll, entry.weapons).items()):
                attacks[total + more] += chance * its
        need = maker.to_hit(pool[0], setting)
        return sum(
            chance
            * (self.roll(state, need, dice, volley, index, 0, after_hits) if need else after_hits(state, dice, 0))
            for dice, chance in attacks.items()
        )

    def spare(self, state, volley, index, step):
        """The standing single re-roll that is next, if there is one."""
        offered = [(index, step)] * volley.own_spares[step] + [("unit", step)] * volley.unit_spares[step]
        return next((each for each in offered if each not in state.spares), None)

    def roll(self, state, need, number, volley, index, step, then):
        def again(dice, at, go_on):
            return sum(go_on((*dice[:at], (kind(need, face), False), *dice[at + 1 :])) for face in range(1, 7)) / 6

        def keep(state, dice):
            kinds = [each for each, _ in dice]
            return then(state, kinds.count(PLAIN), kinds.count(CRIT))

        def decide(state, dice):
            if (FAIL, True) in dice and (spare := self.spare(state, volley, index, step)):
                used = state._replace(spares=state.spares | {spare})
                return again(dice, dice.index((FAIL, True)), lambda dice: decide(used, dice))
            spent = state._replace(held=False)
            options = {dice.index(die) for die in dice if die[1] and state.held}
            return max([keep(state, dice), *(again(dice, at, lambda dice: keep(spent, dice)) for at in options)])

        thrown = throws(need.lowest, need.critical, need.reroll, number)
        return sum(chance * decide(state, dice) for dice, chance in thrown.items())

    def whose_turn(self, state, exposed):
        kinds, left, stride = self.fight.track.turn(exposed)
        return kinds[state.place], left[state.place], stride if isinstance(stride, int) else stride[state.place]

    def saves(self, rest, state, volley, index, exposed, piercing, ordinary):
        """Faces are known only as far as they matter: by the kinds of model that they fail to save."""
        guard = volley.guards[self.whose_turn(state, exposed * volley.precise)[0]]
        if piercing and ordinary and len({each.rerolled for each in volley.guards}) > 1:
            later = ("saves", volley, index, exposed, 0, ordinary)
            return self.saves((later, *rest), state, volley, index, exposed, piercing, 0)
        batches = []
        for number, pierces in ((piercing, True), (ordinary, False)):
            die = Counter()
            for first, second in product(range(1, 7), repeat=2):
                faces = [
                    second if first == 1 and (guard if volley.sorted_saves else each).rerolled else first
                    for each in volley.guards
                ]
                needs = [each.piercing_save if pierces else each.save for each in volley.guards]
                die[tuple(face < need for face, need in zip(faces, needs, strict=True))] += 1 / 36
            batch = {(): 1.0}
            for _ in range(number):
                before, batch = batch, Counter()
                for (dice, chance), (fails, its) in product(before.items(), die.items()):
                    dice = (*dice, fails) if any(fails) else dice
                    batch[tuple(sorted(dice, key=sum, reverse=True)) if volley.sorted_saves else dice] += chance * its
            batches.append(batch.items())
        return sum(
            chance * its * self.run((*(("save", volley, index, exposed, die) for die in first + second), *rest), state)
            for (first, chance), (second, its) in product(*batches)
        )

    def save(self, rest, state, volley, index, exposed, fails):
        if not fails[self.whose_turn(state, exposed * volley.precise)[0]]:
            return self.run(rest, state)
        if volley.blanks and not state.blank:
            return self.run(rest, state._replace(blank=True))
        return self.damage(rest, state, volley, index, exposed, False)

    def damage(self, rest, state, volley, index, exposed, unsaved):
        model, left, stride = self.whose_turn(state, exposed * (volley.precise_unsaved if unsaved else volley.precise))
        left = self.fight.track.total - state.place if volley.carries_over else left
        harm = volley.guards[model].unsaved_harm if unsaved else volley.guards[model].harm
        chances = list(results(volley.damage).values())

        def deal(state, result):
            dealt, felt = harm.with_added[result] if harm.added else [harm.amounts[result]], (harm.ignored_on - 1) / 6
            return sum(
                its * comb(points, lost) * felt**lost * (1 - felt) ** (points - lost) * self.run(rest, moved)
                for points, its in zip(dealt, results(harm.added).values(), strict=True)
                for lost in range(points + 1)
                for moved in [state._replace(place=int(state.place + min(lost, left) * stride))]
            )

        def again(state):
            return sum(chance * deal(state, result) for result, chance in enumerate(chances))

        def seen(result):
            if result < volley.low_damage and volley.damage_rerolled:
                return again(state)
            if result < volley.low_damage and (spare := self.spare(state, volley, index, 2)):
                return again(state._replace(spares=state.spares | {spare}))
            return max(deal(state, result), again(state._replace(held=False)) if state.held else 0)

        return sum(chance * seen(result) for result, chance in enumerate(chances))

    def mortals(self, rest, state, volley):
        return sum(
            chance * self.run((*[("point", volley)] * points, *rest), state)
            for points, chance in results(volley.mortals).items()
        )

    def point(self, rest, state, volley):
        model, left, stride = self.whose_turn(state, 0)
        felt = (volley.guards[model].mortals_ignored_on - 1) / 6
        hurt = state._replace(place=int(state.place + min(1, left) * stride))
        return felt * self.run(rest, hurt) + (1 - felt) * self.run(rest, state)

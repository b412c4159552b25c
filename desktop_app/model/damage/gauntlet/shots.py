"""An attacker with all read from it that is the same against every target."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import chain

from desktop_app.model.damage.checks import Extent, checked_extent
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.matchup import Attacker, Matchup, Target
from desktop_app.model.damage.pools import SINGLE_REROLLS, Pool, pools_of, pools_vary, strength_tests_of
from desktop_app.model.damage.volleys import UNREAD_BY_HARM, UNREAD_BY_HITTING, UNREAD_BY_WOUNDING, attacks_of
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES, Game
from desktop_app.model.rules.phrase import Phrase
from desktop_app.model.rules.rule import Rule


class Salvo:
    """A pool with the rules that hold against some sights. Salvos with equal keys have that part of a volley alike."""

    def __init__(self, pool: Pool, attacker: Attacker, game: Game, sight: Sight) -> None:
        self.pool, self.attacker = pool, attacker
        in_force = [
            game.on_weapon(each.weapon.rules, attacker.rules, attacker.situation.phase, sight.traits, each.conditions)
            for each in pool
        ]
        self.rules, (_, weapon, conditions) = in_force[0], pool[0]
        self.attacks = tuple(
            [each for entry, own in zip(pool, in_force, strict=True) for each in attacks_of(entry.weapon, own, sight)]
        )
        self.is_plain = not weapon.mortal and SINGLE_REROLLS.isdisjoint(self.rules)
        where = (conditions, weapon.type)
        self.hit_key = _token((self._telling(UNREAD_BY_HITTING), where, weapon.skill))
        self.wound_key = _token((self._telling(UNREAD_BY_WOUNDING), where, weapon.strength, weapon.wound))
        self.harm_key = _token((self._telling(UNREAD_BY_HARM), where, weapon.ap, weapon.damage))
        self.key = _token((self.hit_key, self.wound_key, self.harm_key, self.attacks)) if self.is_plain else object()

    def _telling(self, unread: frozenset[Phrase]) -> tuple[Rule, ...]:
        read = [rules for phrase, rules in self.rules.items() if phrase not in unread and phrase.group != v.NO_EFFECT]
        return tuple(chain(*read))


@lru_cache(maxsize=16384)
def _token(value: Hashable) -> object:
    """Stands for `value` in keys, and is far quicker to hash. Unequal values never share one."""
    return object()


class Shot:
    """A pool, with a salvo for each way in which its rules can see a target."""

    def __init__(self, pool: Pool, attacker: Attacker, game: Game) -> None:
        self._pool, self._attacker, self._game = pool, attacker, game
        rules = [*attacker.rules, *[rule for entry in pool for rule in entry.weapon.rules]]
        self._tests = [test for rule in rules for test in rule.tests]
        self._blasts = any(rule.phrase.acts_as is v.BLAST for rule in rules)
        self._salvos: dict[Hashable, Salvo] = {}

    def salvo(self, sight: Sight) -> Salvo:
        key: Hashable = self._blasts and sight.fives
        if self._tests:
            traits = sight.traits
            key = (key, *[test.passes(traits) for test in self._tests])
        salvo = self._salvos.get(key)
        if salvo is None:
            salvo = self._salvos[key] = Salvo(self._pool, self._attacker, self._game, sight)
        return salvo


class Ready:
    """Get one from `ready`, which shares them."""

    def __init__(self, game: str, attacker: Attacker) -> None:
        self.attacker, self._game = attacker, GAMES[game]
        self.situation_key = _token(attacker.situation)
        self.tests = strength_tests_of(attacker)
        shared = {rule.phrase.acts_as for rule in attacker.rules}
        phrases = shared.union([rule.phrase.acts_as for weapon in attacker.weapons for rule in weapon.rules])
        self.blasts = v.BLAST in phrases
        self.shares_rerolls = not SINGLE_REROLLS.isdisjoint(shared)
        self._varies = pools_vary(attacker, self._game)
        self._shots: dict[Hashable, list[Shot]] = {}
        self._extents: dict[int, Extent] = {}

    def shots(self, target: Target) -> list[Shot]:
        """In their order of attack."""
        if not self._varies and self._shots:
            return self._shots[None]
        pools = pools_of(self.attacker, self._game, target)
        key = tuple([tuple([entry.position for entry in pool]) for pool in pools]) if self._varies else None
        if key not in self._shots:
            self._shots[key] = [Shot(pool, self.attacker, self._game) for pool in pools]
        return self._shots[key]

    def extent(self, target: Target, models: int) -> Extent:
        """Against a sound target of so many `models`. Raises `InputError` past a limit."""
        key = self.blasts and models
        if key not in self._extents:
            self._extents[key] = checked_extent(Matchup(self._game.key, (self.attacker,), target))
        return self._extents[key]


ready = lru_cache(maxsize=8192)(Ready)

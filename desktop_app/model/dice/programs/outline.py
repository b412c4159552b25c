"""What can be told of a program without rolling: which parts share a roll, which are words, how long numbers get."""

from collections import Counter, defaultdict
from typing import NamedTuple

from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.notation.syntax import Choice, Dice, Expression, Name, Node, Operation, PoolQuery, Words

_MOST_BITS = 13_000  # Python prints no longer numbers, and names can square a number again and again.


class Facts(NamedTuple):
    shared: frozenset[str]  # The names in it that are read more than once, or as pools.
    plain: bool  # Whether every term in it is a separate roll, with no conditions, words or queries.
    rolls: bool  # Whether any dice decide it.
    words: bool  # Whether it may be words.
    fractions: bool  # Whether it may be a fraction.
    bits: float  # At least the length of its value.
    cost: float = 8e-8  # Estimated seconds to work it out from its parts, in one case.

    @property
    def separate(self) -> bool:
        """Whether it is a number that depends on no other roll."""
        return not self.shared and not self.words


class Outline:
    def __init__(self, expression: Expression) -> None:
        nodes = expression.nodes()
        self.rolls = {name.key: roll for name, roll in expression.named}
        self.words = tuple(dict.fromkeys(node.text for node in nodes if isinstance(node, Words)))  # As written.
        self.reads = Counter(node.key for node in nodes if isinstance(node, Name))
        self.queries: dict[str, list[PoolQuery]] = defaultdict(list)  # Of each named pool.
        for node in nodes:
            if isinstance(node, PoolQuery) and isinstance(node.pool, Name):
                self.queries[node.pool.key].append(node)
        self._swept_bits = max(map(abs, expression.sweep.values)).bit_length() if expression.sweep else 0
        self.facts: dict[Node, Facts] = {}
        for node in nodes:
            facts = self.facts[node] = self._name(node) if isinstance(node, Name) else self._facts(node)
            if facts.bits > _MOST_BITS:
                raise NotationError("This is too big: its numbers could have thousands of digits.", node.span)

    def is_shared(self, key: str) -> bool:
        """Whether the name needs a column. If not, its roll can stand wherever it is read."""
        roll = self.facts[self.rolls[key]]
        return key in self.queries or not roll.separate or (roll.rolls and self.reads[key] > 1)

    def _name(self, node: Name) -> Facts:
        if node.key not in self.rolls:
            return Facts(frozenset(), True, False, False, False, self._swept_bits)
        shared = self.is_shared(node.key)
        return self.facts[self.rolls[node.key]]._replace(shared=frozenset([node.key] * shared), plain=not shared)

    def _facts(self, node: Node) -> Facts:
        parts = syntax.parts(node)
        if not parts:
            number, quoted = node.value if isinstance(node, syntax.Number) else 0, isinstance(node, Words)
            length = number.numerator.bit_length() + number.denominator.bit_length()
            return Facts(frozenset(), not quoted, False, quoted, number.denominator > 1, length)
        symbol = node.operator if isinstance(node, Operation) else ""
        shared, plain, rolls, words, fractions, sizes, _ = zip(*[self.facts[part] for part in parts], strict=True)
        if any(words):
            self._check_numbers(node, parts, symbol)
        fractional = symbol == "/" or (any(fractions) and symbol not in syntax.RELATIONS)
        bits = sum(sizes) if symbol == "*" or (fractional and not isinstance(node, Choice)) else max(sizes) + 1
        if isinstance(node, Dice):  # Its faces may be listed, at any length.
            bits = 25 + 3.4 * (node.span.end - node.span.start)
        return Facts(
            shared=frozenset().union(*shared),
            plain=all(plain) and not isinstance(node, Choice | PoolQuery) and symbol not in ("and", "or"),
            rolls=any(rolls) or isinstance(node, Dice),
            words=isinstance(node, Choice) and any(words),
            fractions=fractional,
            bits=1 if symbol in syntax.RELATIONS else bits,
            cost=(8e-7 if fractional or any(fractions) else 8e-8) * (1 + (max(sizes) / 300) ** 1.5),
        )

    def _check_numbers(self, node: Node, parts: tuple[Node, ...], symbol: str) -> None:
        """Words can be a result, or be compared with words. All else takes numbers."""
        if symbol in ("=", "<>") and all(self.facts[part].words for part in parts):
            return
        for part in [condition for condition, _ in node.arms] if isinstance(node, Choice) else parts:
            if self.facts[part].words:
                raise NotationError("This can be words, where a number is needed.", part.span)

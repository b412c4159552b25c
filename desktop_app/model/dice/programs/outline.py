"""What can be told of a program without rolling: which parts share a roll, which are words, how long numbers get."""

from collections import defaultdict
from dataclasses import dataclass

from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.notation.syntax import Choice, Dice, Expression, Name, Node, Operation, PoolQuery, Words

_MOST_BITS = 13_000  # Python prints no longer numbers, and names can square a number again and again.
_NO_NAMES = frozenset[str]()


@dataclass(slots=True)
class Facts:
    shared: frozenset[str]  # The names in it that are read more than once, or as pools.
    plain: bool  # Whether every term in it is a separate roll, with no conditions, words or queries.
    rolls: bool  # Whether any dice decide it.
    words: bool  # Whether it may be words.
    fractions: bool  # Whether it may be a fraction.
    bits: float  # At least the length of its value.
    separate: bool  # Whether it is a number that depends on no other roll.
    cost: float = 8e-8  # Estimated seconds to work it out from its parts, in one case.


class Outline:
    def __init__(self, expression: Expression) -> None:
        nodes = expression.nodes
        self.rolls = {name.key: roll for name, roll in expression.named}
        self.words: list[str] = []  # In the order written.
        self.reads: dict[str, int] = defaultdict(int)
        self.queries: dict[str, list[PoolQuery]] = defaultdict(list)  # Of each named pool.
        for node in nodes:
            if isinstance(node, Name):
                self.reads[node.key] += 1
            elif isinstance(node, PoolQuery) and isinstance(node.pool, Name):
                self.queries[node.pool.key].append(node)
            elif isinstance(node, Words) and node.text not in self.words:
                self.words.append(node.text)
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
            return Facts(_NO_NAMES, True, False, False, False, self._swept_bits, True)
        shared, roll = self.is_shared(node.key), self.facts[self.rolls[node.key]]
        names = frozenset([node.key]) if shared else _NO_NAMES
        return Facts(names, not shared, roll.rolls, roll.words, roll.fractions, roll.bits, not shared, roll.cost)

    def _facts(self, node: Node) -> Facts:
        if isinstance(node, syntax.Number):
            length = node.value.numerator.bit_length() + node.value.denominator.bit_length()
            return Facts(_NO_NAMES, True, False, False, node.value.denominator > 1, length, True)
        if isinstance(node, Words):
            return Facts(_NO_NAMES, False, False, True, False, 1, False)
        parts, symbol = syntax.parts(node), node.operator if isinstance(node, Operation) else ""
        chooses, is_dice, compares = isinstance(node, Choice), isinstance(node, Dice), symbol in syntax.RELATIONS
        plain = not (chooses or isinstance(node, PoolQuery) or symbol in ("and", "or"))
        shared, rolls, words, fractions, longest, together = _NO_NAMES, is_dice, False, False, 0.0, 0.0
        for part in parts:
            each = self.facts[part]
            shared, plain, rolls = shared | each.shared, plain and each.plain, rolls or each.rolls
            words, fractions, together = words or each.words, fractions or each.fractions, together + each.bits
            if each.bits > longest:
                longest = each.bits
        if words:
            self._check_numbers(node, parts, symbol)
        fractional, words = symbol == "/" or (fractions and not compares), words and chooses
        bits = 1 if compares else together if symbol == "*" or (fractional and not chooses) else longest + 1
        if is_dice:  # Its faces may be listed, at any length.
            bits = 25 + 3.4 * (node.span.end - node.span.start)
        cost = (8e-7 if fractional or fractions else 8e-8) * (1 + (longest / 300) ** 1.5)
        return Facts(shared, plain, rolls, words, fractional, bits, not shared and not words, cost)

    def _check_numbers(self, node: Node, parts: tuple[Node, ...], symbol: str) -> None:
        """Words can be a result, or be compared with words. All else takes numbers."""
        if symbol in ("=", "<>") and all(self.facts[part].words for part in parts):
            return
        for part in [condition for condition, _ in node.arms] if isinstance(node, Choice) else parts:
            if self.facts[part].words:
                raise NotationError("This can be words, where a number is needed.", part.span)

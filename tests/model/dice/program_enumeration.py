"""Random programs with their odds found by listing every roll. It shares no code with the engine.

A part is its text and a function from the names' values to the chance of each of its values.
"""

import math
from collections import Counter
from fractions import Fraction

from tests.model.dice.enumeration import OPERATORS, RELATIONS, Refused, chains, joint

NAMES = ["a", "r", "dmg", "iff", "low_er", "e", "F"]
# Text -> a die's faces, the faces that explode, and what is made of the sorted dice.
POOLS = {
    "d3": ([1, 2, 3], (), list),
    "d4kh2": ([1, 2, 3, 4], (), lambda dice: dice[-2:]),
    "d5dl1dh1": ([1, 2, 3, 4, 5], (), lambda dice: dice[1:][:-1]),
    "d4kl2": ([1, 2, 3, 4], (), lambda dice: dice[:2]),
    "dF": ([-1, 0, 1], (), list),
    "d{-5,1,2,2,4}": ([-5, 1, 2, 2, 4], (), list),
    "d4min2": ([1, 2, 3, 4], (), lambda dice: [max(2, face) for face in dice]),
    "d3!depth1": ([1, 2, 3], (3,), list),
    "d3!2depth2dl1": ([1, 2, 3], (2,), lambda dice: dice[1:]),
    "d4!>2depth1kh3": ([1, 2, 3, 4], (3, 4), lambda dice: dice[-3:]),
    "d3!depth1max2": ([1, 2, 3], (3,), lambda dice: [min(2, face) for face in dice]),
}


def then(chances, following):
    result = Counter()
    for value, chance in chances.items():
        for outcome, share in following(value).items():
            result[outcome] += chance * share
    if len(result) > 3000:
        raise OverflowError
    return result


def longest_run(dice):
    return max(
        (size for face in dice for size in range(1, 9) if set(dice) >= {face + n for n in range(size)}), default=0
    )


class Programs:
    def __init__(self, rng):
        self.rng, self.numbers, self.pools = rng, [], []

    def pool(self, depth):
        rng = self.rng
        if depth and rng.random() < 0.2:
            members = [self.number(depth - 1) for _ in range(3)]
            text = "{" + ", ".join(text for text, _ in members) + "}dl1"
            return text, lambda env: joint(lambda *dice: tuple(sorted(dice)[1:]), *(each(env) for _, each in members))
        text, (faces, exploding, kept) = rng.choice(list(POOLS.items()))
        die = {face: Fraction(count, len(faces)) for face, count in Counter(faces).items()}
        one = chains(die, exploding.__contains__, 2 if "depth2" in text else 1)
        fixed = rng.randint(0, 4)
        count_text, count = str(fixed), lambda env: {fixed: 1}
        if depth and rng.random() < 0.3:
            inner_text, inner = self.number(0)
            count_text, count = f"({inner_text} mod 4)", lambda env: joint(lambda n: math.floor(n % 4), inner(env))

        def roll(dice):
            pools = {(): 1}
            for _ in range(dice):
                pools = joint(lambda pool, chain: tuple(sorted(pool + chain)), pools, one)
            return joint(lambda pool: tuple(kept(list(pool))), pools)

        return count_text + text, lambda env: then(count(env), roll)

    def query(self, depth):
        rng = self.rng
        if self.pools and rng.random() < 0.8:
            text = rng.choice(self.pools)
            pool = lambda env: {env[text]: 1}  # noqa: E731
        else:
            text, pool = self.pool(depth)
        place, symbol = rng.randint(1, 3), rng.choice(list(RELATIONS))
        if rng.random() < 0.3:
            limit_text, limit = self.number(rng.choice([0, max(depth - 1, 0)]))
            passing = lambda dice, least: sum(RELATIONS[symbol](face, least) for face in dice)  # noqa: E731
            return f"count({text} {symbol} {limit_text})", lambda env: joint(passing, pool(env), limit(env))
        written, read = rng.choice(
            [
                (f"high({text}, {place})", lambda dice: (*reversed(dice), 0, 0, 0)[place - 1]),
                (f"low({text}, {place})", lambda dice: (*dice, 0, 0, 0)[place - 1]),
                (f"match({text})", lambda dice: max(Counter(dice).values(), default=0)),
                (f"run({text})", longest_run),
                (f"({text})", sum),
            ]
        )
        return written, lambda env: joint(read, pool(env))

    def number(self, depth):
        rng = self.rng
        kind = rng.choice(["name", "name", "die", "number", "query"] + ["operator", "logic", "if", "query"] * 2 * depth)
        if kind == "name" and self.numbers:
            name = rng.choice(self.numbers)
            return rng.choice([name, name.upper()]), lambda env: {env[name]: 1}
        if kind in ("name", "die"):
            sides = rng.randint(2, 4)
            return f"d{sides}", lambda env: dict.fromkeys(range(1, sides + 1), Fraction(1, sides))
        if kind == "number":
            written = rng.choice(["0", "1", "2", "3", "1.5"])
            return written, lambda env: {Fraction(written): 1}
        if kind == "query":
            return self.query(depth)
        (left_text, left), (right_text, right) = self.number(depth - 1), self.number(depth - 1)
        if kind == "operator":
            symbol = rng.choice(list(OPERATORS))
            return f"({left_text} {symbol} {right_text})", lambda env: joint(OPERATORS[symbol], left(env), right(env))
        if kind == "if":
            return self.choice(depth, (left_text, left), (right_text, right))
        word, negation = rng.choice(["and", "or"]), rng.choice(["", "not "])

        def rest(env, value):
            truth = bool(value) != bool(negation)
            return {int(truth): 1} if truth == (word == "or") else joint(lambda each: int(bool(each)), right(env))

        return f"({negation}{left_text} {word} {right_text})", lambda env: then(
            left(env), lambda value: rest(env, value)
        )

    def choice(self, depth, first, second):
        text, test = self.number(depth - 1)
        form = self.rng.choice(["(if {} then {} else {})", "({} ? {} : {})"]).format(text, first[0], second[0])
        return form, lambda env: then(test(env), lambda value: (first if value else second)[1](env))

    def program(self):
        """Its text, and a function that lists its rolls."""
        rng, text, rolls = self.rng, "", []
        for name in rng.sample(NAMES, rng.randint(0, 3)):
            pooled = rng.random() < 0.5
            written, roll = self.pool(1) if pooled else self.number(rng.randint(0, 1))
            (self.pools if pooled else self.numbers).append(name)
            text += f"{name} = {written}; "
            rolls.append((name, roll))
        if rng.random() < 0.15:
            written, result = self.choice(2, ('"Yes"', lambda env: {"Yes": 1}), ('"No; or"', lambda env: {"No; or": 1}))
        else:
            written, result = self.number(2)

        def listed(env, waiting):
            if not waiting:
                return joint(lambda value: value if isinstance(value, str) else math.floor(value), result(env))
            name, roll = waiting[0]
            return then(roll(env), lambda value: listed({**env, name: value}, waiting[1:]))

        def odds():
            try:
                return listed({}, rolls)
            except ZeroDivisionError:
                raise Refused from None

        return text + written, odds

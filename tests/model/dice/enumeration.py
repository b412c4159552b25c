"""Random expressions with their odds found by listing every roll. It shares no code with the engine."""

import math
import operator
from collections import Counter
from fractions import Fraction
from itertools import product

RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
} | {symbol: (lambda a, b, relation=relation: int(relation(a, b))) for symbol, relation in RELATIONS.items()}
FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "-": operator.neg,
}


class Refused(Exception):
    """The notation forbids this expression."""


def joint(function, *rolls):
    result = Counter()
    for picks in product(*(roll.items() for roll in rolls)):
        result[function(*(value for value, _ in picks))] += math.prod(chance for _, chance in picks)
    return result


def random_test(rng, faces):
    symbol, number = rng.choice(list(RELATIONS)), rng.choice(faces)
    return f"{symbol}{number}", lambda face: RELATIONS[symbol](face, number)


def random_scoring(rng, faces):
    """Keeps, drops and counts: their text, and the function from a pool to its result."""
    picks = [(rng.choice(["kh", "kl", "dh", "dl"]), rng.randint(0, 3)) for _ in range(rng.choice([0, 1, 1, 1, 2, 2]))]
    text = "".join(f"{word}{number}" for word, number in picks)
    success = failure = None
    if rng.random() < 0.3:
        written, success = random_test(rng, faces)
        text += f"cs{written}"
        if rng.random() < 0.4:
            written, failure = random_test(rng, faces)
            text += f"df{written}"

    def score(pool):
        for word, number in picks:
            pool = sorted(pool, reverse=word[1] == "h")
            pool = pool[:number] if word[0] == "k" else pool[number:]
        return sum(-1 if failure and failure(face) else success(face) for face in pool) if success else sum(pool)

    return text, score


def standing_faces(faces, word, again):
    """The chance of each face after the re-roll `word`."""
    if word and (not any(map(again, faces)) or (word == "rr" and all(map(again, faces)))):
        raise Refused
    if word == "r":
        faces = [second if again(first) else first for first in faces for second in faces]
    elif word == "rr":
        faces = [face for face in faces if not again(face)]
    return {face: Fraction(count, len(faces)) for face, count in Counter(faces).items()}


def chains(die, explodes, depth):
    result = Counter()
    for face, chance in die.items():
        tails = chains(die, explodes, depth - 1) if depth and explodes(face) else {(): 1}
        for tail, tail_chance in tails.items():
            result[tuple(sorted((face, *tail)))] += chance * tail_chance
    return result


def random_dice(rng):
    count_text, counts = rng.choice([(str(n), [n]) for n in (0, 1, 2, 3, 3, 4, 5)] + [("(d4-1)", [0, 1, 2, 3])] * 2)
    listed = [rng.choice([-3, -1, 0, 1, 2, 2, 5, 9, 1000, 10**9]) for _ in range(rng.randint(1, 4))]
    sides_text, sizes = rng.choice(
        [(str(sides), [range(1, sides + 1)]) for sides in (2, 3, 4)]
        + [("F", [[-1, 0, 1]]), ("(d2+2)", [range(1, 4), range(1, 5)])]
        + [("{" + ",".join(map(str, listed)) + "}", [listed])] * 2
    )
    reroll, explode, depth = (
        rng.choice(["", "", "", "r", "rr"]),
        rng.choice(["", "", "!", "!", "!!"]),
        rng.randint(0, 2),
    )
    (again_text, again), (explodes_text, explodes) = random_test(rng, sizes[0]), random_test(rng, sizes[0])
    low, high = rng.choice([None, None, None, 0, 2]), rng.choice([None, None, None, 1, 3])
    scoring_text, score = random_scoring(rng, sizes[0])
    text = f"{count_text}d{sides_text}{scoring_text}" + (reroll + again_text if reroll else "")
    text += f"{explode}{explodes_text}depth{depth}" if explode else ""
    text += ("" if high is None else f"max{high}") + ("" if low is None else f"min{low}")

    def clamp(face):
        face = face if low is None else max(face, low)
        return face if high is None else min(face, high)

    def roll():
        result = Counter()
        for faces in sizes:
            die = standing_faces(faces, reroll, again)
            if explode and (not any(map(explodes, faces)) or all(map(explodes, die))):
                raise Refused
            one = chains(die, explodes, depth if explode else 0)
            one = joint(lambda chain: (sum(chain),), one) if explode == "!!" else one
            pools = {(): Fraction(1, len(sizes) * len(counts))}
            for count in range(counts[-1] + 1):
                pools = joint(lambda pool, chain: tuple(sorted(pool + chain)), pools, one) if count else pools
                if count in counts:
                    result.update(joint(lambda pool: score(list(map(clamp, pool))), pools))
        return result

    return text, roll


def random_expression(rng, depth):
    """Its text, and a function that lists its rolls."""
    kind = rng.choice(["dice", "dice", "number"] + ["operator", "operator", "function", "extreme", "group"] * depth)
    if kind == "dice":
        return random_dice(rng)
    if kind == "number":
        written = rng.choice(["0", "1", "2", "3", "1.5", ".25", "1000000", "1" + "0" * 25])
        return written, lambda: {Fraction(written): 1}
    parts = [random_expression(rng, depth - 1) for _ in range({"operator": 2, "function": 1}.get(kind, 3))]
    if kind == "group" and rng.random() < 0.4:
        parts.append(parts[0])
    texts = [text for text, _ in parts]
    if kind == "operator":
        symbol = rng.choice(["+", "+", "+", *OPERATORS])
        text, function = f"({texts[0]}){symbol}({texts[1]})", OPERATORS[symbol]
    elif kind == "function":
        name = rng.choice(list(FUNCTIONS))
        text, function = f"{name}({texts[0]})", FUNCTIONS[name]
    elif kind == "extreme":
        function = rng.choice([min, max])
        text = f"{function.__name__}({','.join(texts)})"
    else:
        scoring_text, score = random_scoring(rng, [0, 1, 2, 3])
        text, function = "{" + ",".join(texts) + "}" + scoring_text, lambda *pool: score(pool)

    def roll():
        rolls = [each() for _, each in parts]
        if math.prod(map(len, rolls)) > 5000:
            raise OverflowError
        try:
            return joint(function, *rolls)
        except ZeroDivisionError:
            raise Refused from None

    return text, roll

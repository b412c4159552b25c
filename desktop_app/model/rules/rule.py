"""A rule: a phrase of the vocabulary, with its numbers and conditions filled in."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.basics.text import fold
from desktop_app.model.rules.phrase import Phrase
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import Roll

# Plural endings, each with what stands for it and its singular. The first that fits is used.
_ENDINGS = (
    (r"(ss|us|x|ch|sh|o)(?:es?)?$", r"\1"),
    ("ies?$", "y"),
    ("lves$", "lf"),
    ("mens?$", "man"),
    ("(?<=.)s$", ""),
)


class KeywordTest(NamedTuple):
    """The target has one of `keywords`; or, if `negated`, none of them."""

    keywords: frozenset[str]  # As `keyword_set` gives them.
    negated: bool
    spelled: tuple[str, ...]  # As they were typed, in lower case.

    def passes(self, keywords: frozenset[str]) -> bool:
        return self.keywords.isdisjoint(keywords) == self.negated

    @property
    def names(self) -> list[str]:
        return [_capitalised(keyword) for keyword in self.spelled]

    def __str__(self) -> str:
        return ("non-" if self.negated else "") + "/".join(self.names)


class StrengthTest(NamedTuple):
    """A test of how much is left of the target when a unit starts to attack.

    The engine adds the `keyword` of each that holds to the target's keywords, so both kinds of test are passed alike.
    """

    text: str  # As a rule spells it.
    models: int = 0  # The N of "N+ models".

    def holds(self, left: int, full: int, living: int) -> bool:
        """The target has a strength of `left` out of `full`, and so many `living` models."""
        return {
            "below starting strength": left < full,
            "at starting strength": left == full,
            "below half strength": 2 * left < full,
            "not below half strength": 2 * left >= full,
        }.get(self.text, living >= self.models)

    @property
    def keyword(self) -> str:
        """In capitals, which no real keyword has once it is folded."""
        return self.text.upper()

    def passes(self, keywords: frozenset[str]) -> bool:
        return self.keyword in keywords

    def __str__(self) -> str:
        return self.text


class Rule(NamedTuple):
    """A phrase with its numbers and conditions."""

    text: str  # In the standard spelling. It parses to this same rule.
    phrase: Phrase
    number: int = 1  # The N, with its sign.
    roll: Roll | None = None  # The X.
    tests: tuple[KeywordTest | StrengthTest, ...] = ()  # From an Anti rule's name, and after a colon. All must pass.
    phase: Phase | None = None  # It holds only then.

    @property
    def is_modifier(self) -> bool:
        """Modifiers add up; of other rules the best copy holds."""
        return self.text[0] in "+-"

    @property
    def ability(self) -> Hashable:
        """Equal for copies of one ability. The keywords in an Anti rule's name are part of it."""
        return (self.phrase, *self.tests[0][:2]) if "KEYWORD" in self.phrase.spelling else self.phrase

    def __str__(self) -> str:
        return self.text


def strength_tests(rules: Iterable[Rule]) -> frozenset[StrengthTest]:
    return frozenset([test for rule in rules for test in rule.tests if isinstance(test, StrengthTest)])


@lru_cache(maxsize=1024)
def keyword_set(keywords: tuple[str, ...] | frozenset[str]) -> frozenset[str]:
    """Keywords in the form in which they are compared: singular and plural are one, and "Wizard (2)" is a Wizard."""
    return frozenset(filter(None, map(_stem, keywords)))


@lru_cache(maxsize=4096)
def _stem(keyword: str) -> str:
    word = re.sub(r"^(wizard|priest)s? ?\( ?\d+ ?\)$", r"\1", fold(keyword))
    if not word.endswith(("s", "e", "men")):
        return word
    return next((re.sub(ending, stem, word) for ending, stem in _ENDINGS if re.search(ending, word)), word)


def _capitalised(keyword: str) -> str:
    shown = " ".join(word.capitalize() for word in keyword.split())
    return shown if fold(shown) == keyword else keyword  # A few letters don't survive a change of case.

"""A rule: a phrase of the vocabulary, with its numbers and conditions filled in."""

from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.basics.text import fold
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import Roll
from desktop_app.model.rules.vocabulary import Phrase


class KeywordTest(NamedTuple):
    """The target has one of `keywords`; or, if `negated`, none of them."""

    keywords: frozenset[str]
    negated: bool

    def passes(self, keywords: frozenset[str]) -> bool:
        return self.keywords.isdisjoint(keywords) == self.negated

    @property
    def names(self) -> list[str]:
        return [_capitalised(keyword) for keyword in sorted(self.keywords)]

    def __str__(self) -> str:
        return ("non-" if self.negated else "") + "/".join(self.names)


class Rule(NamedTuple):
    """A phrase with its numbers and conditions."""

    text: str  # In the standard spelling. It parses to this same rule.
    phrase: Phrase
    number: int = 1  # The N, with its sign.
    roll: Roll | None = None  # The X.
    tests: tuple[KeywordTest, ...] = ()  # From an Anti rule's name, and after a colon. All must pass.
    phase: Phase | None = None  # It holds only then.

    @property
    def is_modifier(self) -> bool:
        """Modifiers add up; of other rules the best copy holds."""
        return self.text[0] in "+-"

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=1024)
def keyword_set(keywords: tuple[str, ...] | frozenset[str]) -> frozenset[str]:
    """Keywords in the form in which they are compared."""
    return frozenset(filter(None, map(fold, keywords)))


def _capitalised(keyword: str) -> str:
    shown = " ".join(word.capitalize() for word in keyword.split())
    return shown if fold(shown) == keyword else keyword  # A few letters don't survive a change of case.

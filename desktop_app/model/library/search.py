"""Finds entries by their name, army, weapons or keywords, from words that may be half typed or misspelt."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from desktop_app.model.basics.text import fold
from desktop_app.model.library.armies import Army, Entry
from desktop_app.model.library.groups import Heading

_MOST_WORDS = 8
_LONGEST_TEXT = 200
# What a word counts for: by where it stands, and by how it matches. A slip in a name ranks below a weapon typed right.
_IN_NAME, _IN_PLACE, _ELSEWHERE = 1.0, 0.7, 0.6
_WHOLE, _START, _INSIDE, _SLIP = 1.0, 0.92, 0.7, 0.55
_WORTH_SHOWING = 0.5  # Of the best score.
_FAVOUR = 0.1  # More than a whole word has over its start.


class Finder:
    """Keeps an index of each army, made when it is first searched."""

    def __init__(self) -> None:
        self._indexes: dict[str, tuple[Army, _Index]] = {}

    def find(self, typed: str, armies: Sequence[Army], only: Heading | None, game: str) -> list[Entry]:
        """The best first. Entries of `game` and the user's own are favoured, and then shorter names."""
        scored = []
        for army in [only.army] if only else armies:
            if army.key not in self._indexes or self._indexes[army.key][0] is not army:
                self._indexes[army.key] = (army, _Index(army.entries))
            scored += self._indexes[army.key][1].scored(typed)
        if only and not only.is_whole:
            scored = [(score, entry) for score, entry in scored if entry.place == only.title]
        return _best_first(scored, game)


class _Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = tuple(entries)
        self._found_in: dict[str, dict[int, float]] = {}
        for position, entry in enumerate(self._entries):
            for text, weight in _texts(entry):
                for word in _words(text):
                    self._found_in.setdefault(word, {}).setdefault(position, weight)
        self._vocabulary = list(self._found_in)
        self._starts: dict[int, list[str]] = {}  # The vocabulary cut to each length.
        self._last_scores: dict[str, dict[int, float]] = {}  # A keystroke changes only one of the typed words.

    def scored(self, typed: str) -> list[tuple[float, Entry]]:
        """The entries that have every typed word."""
        last = self._last_scores
        self._last_scores = {word: last.get(word) or self._scores(word) for word in _words(typed)[:_MOST_WORDS]}
        totals: dict[int, float] | None = None
        for scores in self._last_scores.values():
            totals = scores if totals is None else {at: totals[at] + scores[at] for at in totals if at in scores}
        return [(score, self._entries[position]) for position, score in sorted((totals or {}).items())]

    def _scores(self, word: str) -> dict[int, float]:
        scores: dict[int, float] = {}
        for known, likeness in self._like(word).items():
            for position, weight in self._found_in[known].items():
                if likeness * weight > scores.get(position, 0):
                    scores[position] = likeness * weight
        return scores

    def _like(self, word: str) -> dict[str, float]:
        from rapidfuzz import distance, process  # Not at start-up.

        found: dict[str, float] = {}
        if slips := (len(word) > 3) + (len(word) > 7):
            for length in (len(word) - 1, len(word), len(word) + 1):  # It may be the start of a word, with a slip.
                starts = self._starts[length] = self._starts.get(length) or [each[:length] for each in self._vocabulary]
                near = process.extract(word, starts, scorer=distance.OSA.distance, score_cutoff=slips, limit=None)
                for _, made, at in near:
                    known = self._vocabulary[at]
                    likeness = _SLIP - 0.08 * (made - 1) - 0.05 * (len(known) > length)
                    found[known] = max(likeness, found.get(known, 0))
        for known in [known for known in self._vocabulary if word in known]:
            if known.startswith(word):
                found[known] = _WHOLE if known == word else _START
            elif len(word) > 2:
                found[known] = _INSIDE
        return found


def _best_first(scored: Sequence[tuple[float, Entry]], game: str) -> list[Entry]:
    def rank(found: tuple[float, Entry]) -> tuple[float, int]:
        score, entry = found
        favours = (entry.game == game) + (entry.kind in ("army", "profiles"))
        return -round(score + _FAVOUR * favours, 3), len(entry.unit.name)

    least = _WORTH_SHOWING * max((score for score, _ in scored), default=0)
    return [entry for score, entry in sorted(scored, key=rank) if score >= least]


def _texts(entry: Entry) -> Iterator[tuple[str, float]]:
    """The texts that an entry is searched by, starting with those where a match counts most."""
    unit = entry.unit
    yield unit.name, _IN_NAME
    yield "".join(_words(unit.name)), _START  # For those who type two words as one.
    yield entry.place, _IN_PLACE
    for text in (*unit.keywords, *(each.name for each in unit.models), *(each.name for each in unit.weapons)):
        yield text, _ELSEWHERE


@lru_cache(maxsize=32768)
def _words(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", fold(text[:_LONGEST_TEXT]).replace("'", ""))
    return tuple(re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", plain)))

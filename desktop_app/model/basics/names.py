"""Shortening names so that they can still be told apart."""

from collections.abc import Callable, Sequence
from itertools import takewhile

Fits = Callable[[str], bool]
_MOST_WORDS = 40


def shortened(names: Sequence[str], fits: Fits) -> list[str]:
    """Each name whole if it `fits`, or else with words left out. Those that tell it from its like go last."""
    split = [name.split() for name in names]
    alike: dict[tuple[str, ...], list[list[str]]] = {}
    for words in split:
        alike.setdefault(tuple(words[:1]), []).append(words)
    return [
        name if fits(name) else _cut(words, alike[tuple(words[:1])], fits)
        for name, words in zip(names, split, strict=True)
    ]


def _cut(words: list[str], alike: list[list[str]], fits: Fits) -> str:
    forks: dict[int, list[str]] = {}  # Where it parts from another name, and that name.
    for other in alike:
        fork = next((at for at, word in enumerate(words) if other[at : at + 1] != [word]), None)
        if fork is not None:
            forks[fork] = other
    telling = sorted(forks, reverse=True)
    runs = [_own_run(words, fork, forks[fork]) for fork in telling]
    kept: set[int] = set()
    for stretch in (*([fork] for fork in telling), [0], *runs, range(min(len(words), _MOST_WORDS))):
        for at in stretch:
            if not fits(_with_gaps(words, kept | {at})):
                break
            kept.add(at)
    if kept.intersection(telling) or (kept and not telling):
        return _with_gaps(words, kept)
    return _within_word(words[telling[0]] if telling else "".join(words[:1]), bool(telling), fits)


def _own_run(words: list[str], start: int, other: list[str]) -> list[int]:
    return list(takewhile(lambda at: at == start or words[at] not in other, range(start, len(words))))


def _with_gaps(words: list[str], kept: set[int]) -> str:
    text = ""
    for at in sorted(kept):
        text = f"{text} " if at - 1 in kept else f"{text.rstrip(',;:')}… " if text else "…" * bool(at)
        text += words[at]
    return text if len(words) - 1 in kept else text.rstrip(",;:") + "…"


def _within_word(word: str, is_later: bool, fits: Fits) -> str:
    cuts = ("…" * is_later + word[:length] + "…" for length in range(min(len(word), 200), 0, -1))
    return next(filter(fits, cuts), "…")

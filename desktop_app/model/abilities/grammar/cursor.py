"""A place in a sentence, which the rules of the grammar move forward."""

import re
from collections.abc import Callable
from functools import cache, wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from desktop_app.model.abilities.grammar.meaning import ALWAYS, Grant, Party, Scope

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# Only ASCII, so that the lowered text is as long as the text.
_LOWER = {letter: letter + 32 for letter in range(ord("A"), ord("Z") + 1)}
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_NUMBERS |= {"nine": 9, "ten": 10, "twelve": 12}
COUNT = r"\d{1,2}|" + "|".join(_NUMBERS)
DICE = r"\d?d[36](?: ?\+ ?\d)?|\d{1,2}"
_DEEPEST = 24
_MOST_STEPS = 6_000  # Rules tried on one sentence. The longest real ones take a quarter of that.


class Memory(NamedTuple):
    """What words such as "it" and "that unit" can point back to."""

    this: Party = Party("unit")  # "This unit": in a rule that hands out an ability, whoever gets it.
    mentioned: tuple[Party, ...] = ()
    subject: Party | None = None
    picked: Party | None = None  # "The target" of an ability.
    yours: Party | None = None  # "Your unit", in a stratagem.
    strikes: Scope = ALWAYS  # "Those weapons".
    offered: tuple[Grant, ...] = ()  # "The selected ability".
    titled: tuple[tuple[str, Party], ...] = ()  # Keywords that the text itself hands out, and to whom.
    skipped: tuple[str, ...] = ()  # The words of this sentence that no rule has read.


class Cursor:
    __slots__ = ("at", "depth", "lowered", "memory", "sigmar", "steps", "text")

    def __init__(self, text: str, memory: Memory, sigmar: bool) -> None:
        self.text, self.lowered = text, lowered(text)
        self.memory, self.sigmar = memory, sigmar
        self.at = self.depth = self.steps = 0

    @property
    def done(self) -> bool:
        return self.at >= len(self.text)

    @property
    def spent(self) -> bool:
        return self.steps > _MOST_STEPS

    def take(self, words: str) -> re.Match[str] | None:
        """Moves past `words`, a pattern in lower case, if they come next."""
        match = _whole_words(words).match(self.lowered, self.at)
        if match:
            self.at = match.end()
        return match

    def take_cased(self, words: str) -> re.Match[str] | None:
        match = _whole_words(words).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def sees(self, words: str) -> re.Match[str] | None:
        return _whole_words(words).match(self.lowered, self.at)

    def skip_to(self, stop: str) -> str:
        """Moves on to the next `stop` outside brackets and lists of names, and returns the words passed."""
        start = self.at
        for match in pattern(rf"\([^()]*\)|\[[^\[\]]*\]|({stop})").finditer(self.lowered, start):
            if match[1] is not None and not self._inside_list(match.start()):
                self.at = match.start()
                break
        else:
            self.at = len(self.text)
        words = self.since(start)
        if words:
            self.memory = self.memory._replace(skipped=(*self.memory.skipped, words))
        return words

    def since(self, start: int) -> str:
        return self.text[start : self.at].strip()

    def remember(self, party: Party) -> Party:
        self.memory = self.memory._replace(mentioned=(party, *self.memory.mentioned[:7]))
        return party

    def _inside_list(self, place: int) -> bool:
        text = self.text
        return (
            text[place : place + 2] == ", "
            and bool(pattern(r", (?:non-)?[A-Z][\w' -]{1,40}?(?:,| or | and )").match(text, place))
            and text[text.rfind(" ", 0, place) + 1].isupper()
        )


def rule(
    read: Callable[Concatenate[Cursor, _Arguments], _Result | None],
) -> Callable[Concatenate[Cursor, _Arguments], _Result | None]:
    """Makes a function a rule of the grammar: when it finds nothing, the cursor is put back."""

    @wraps(read)
    def attempt(cursor: Cursor, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result | None:
        cursor.steps += 1
        if cursor.depth > _DEEPEST or cursor.steps > _MOST_STEPS:
            return None
        at, memory = cursor.at, cursor.memory
        cursor.depth += 1
        found = read(cursor, *arguments, **named)
        cursor.depth -= 1
        if found is None:
            cursor.at, cursor.memory = at, memory
        return found

    return attempt


def lowered(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_LOWER)


def number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled when first needed, so that importing the grammar costs little."""
    return re.compile(source, re.ASCII)


@cache
def _whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})(?:(?<!\w)|(?!\w)) *", re.ASCII)

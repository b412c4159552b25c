"""Reads dice notation a token at a time. Spaces matter in a few places, so the parser asks for what it expects."""

import re
from string import digits, punctuation

from desktop_app.model.basics.text import nearest, quote, tidy
from desktop_app.model.dice.limits import MAX_LENGTH
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, OtherMeaning, Span, rewrite
from desktop_app.model.dice.notation.syntax import FaceTest

_WORDS = re.findall(r"\w+", "d df adv dis depth r ro rr x xo e min mi max ma k kh kl dl dh pl ph cs cf f")
FUNCTIONS = ("floor", "ceil", "round", "abs", "min", "max")
QUERIES = ("high", "low", "count", "match", "run")
KEYWORDS = ("if", "then", "else", "and", "or", "not", "for", *QUERIES)
_WORDS += ["mod", *FUNCTIONS, *KEYWORDS]
RESERVED = ("d", "df", "x", "mod", "adv", "dis", *FUNCTIONS, *KEYWORDS)  # These mean something alone.
NAME = re.compile(r"[^\W\d]+")
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)))
_WHOLE_WORDS = frozenset(["", *_WORDS])
_LETTERS = re.compile(r"[^\W\d_]+")
_RELATION = re.compile(r"<=|>=|<>|==|!=|[<>=≤≥≠]")
_PLAIN_RELATIONS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">="}
_WHOLE = re.compile(r"[0-9]+")
_NO_LETTERS = frozenset(["", *digits, *punctuation])
_NO_NAME = _NO_LETTERS - {"_"}
_END = re.compile(r" *$| +#")
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")

_OTHER_SPELLINGS = {
    "advantage": "adv",
    "disadvantage": "dis",
    "disadv": "dis",
    "keep": "kh",
    "highest": "kh",
    "lowest": "kl",
    "drop": "dl",
    "reroll": "r",
    "explode": "!",
    "w": "d",
    "plus": "+",
    "minus": "-",
    "times": "*",
    "elif": "else if",
    "otherwise": "else",
}
_OTHER_MODIFIERS = {"p": "Penetrating dice", "u": "Unique dice", "uo": "Unique dice", "ms": "Margins of success"}
NEEDS_BRACKETS = "As a number of dice or of sides, a name takes brackets."
_NO_NAMES = " A name can't stand here. To count dice against one, write count(5d6 >= name)."
_OTHER_CALLS = {"highest": "high", "best": "high", "lowest": "low", "worst": "low", "straight": "run"}
_OUTCOME_AHEAD = re.compile(r"(?:then|else|[?:]) *$")
_BARE_OUTCOME = re.compile(
    r"((?:\bthen |\belse |[?:]) *)(?!if )([^\W\d]+(?: [^\W\d]+)*?)(?= *(?:else\b|for\b|[:;)#]|$))"
)
_SINGLE_QUOTED = re.compile("'([^']+)'")
_LATER_SWEEP = re.compile(rf"\bfor +({NAME.pattern})")
_PROGRAM_WORDS = ("output", "function", "loop", "sum", "largest", "least")


def clean(typed: str) -> tuple[str, list[int] | None]:
    """`typed` with plain spaces and hyphens and no invisible marks; if any went, where each character stood."""
    if len(typed) > 2 * MAX_LENGTH or (typed.isascii() and typed.isprintable()):
        return typed, None
    characters = [" " if character.isspace() else tidy(character) for character in typed]
    return "".join(characters), [place for place, character in enumerate(characters) if character] + [len(typed)]


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = text.lower() if text.isascii() else text.translate(_LOWER)
        self.end = 0  # Of the last token taken.
        self.start = 0  # Of the next.
        self.ahead = ""  # The next token's first character, in lower case: most questions need no more.
        self.notes: list[OtherMeaning] = []
        self.names: set[str] = set()  # Those in force, in lower case.
        self._word: str | None = None  # The parser asks for it several times.
        self.advance(0)

    def advance(self, length: int) -> None:
        start = self.end = self.start + length
        while (ahead := self.lower[start : start + 1]) == " ":
            start += 1
        self.start, self.ahead, self._word = start, ahead, "" if ahead in _NO_LETTERS else None

    @property
    def spaced(self) -> bool:
        """Whether a space stands before the next token."""
        return self.start > self.end

    def ends_at(self, place: int) -> bool:
        """Whether only a comment, at most, follows `place`."""
        return _END.match(self.lower, place) is not None

    def since(self, start: int) -> Span:
        return tuple.__new__(Span, (start, self.end))  # Twice as quick as its own constructor.

    def sees(self, symbols: str | tuple[str, ...]) -> bool:
        return self.lower.startswith(symbols, self.start)

    def take(self, symbol: str) -> bool:
        found = self.lower.startswith(symbol, self.start)
        if found:
            self.advance(len(symbol))
        return found

    def take_pattern(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.lower, self.start)
        if not match:
            return ""
        self.advance(match.end() - self.start)
        return match[0]

    def word(self) -> str:
        """The longest known word ahead, not yet taken. Letters that aren't all known words are an error."""
        if self._word is None:
            found = _LETTERS.match(self.lower, self.start)
            letters = found[0] if found else ""
            self._word = letters if letters in _WHOLE_WORDS else self._first_word(letters)
        return self._word

    def _first_word(self, letters: str) -> str:
        words = _WORD.findall(letters)
        loose = len(words) > 1 and words[0] in KEYWORDS and words[1] not in RESERVED  # Such as "note".
        if not loose and sum(map(len, words)) == len(letters):
            return str(words[0])
        if not self.name():
            raise self._unknown()
        return ""

    def name(self) -> str:
        """The name ahead, as it is written and not yet taken, if it is one in force."""
        letters = NAME.match(self.text, self.start) if self.names and self.ahead not in _NO_NAME else None
        return letters[0] if letters and letters[0].casefold() in self.names else ""

    def take_word(self, *words: str) -> str:
        if (word := self.word()) not in words or self.name():
            return ""
        self.advance(len(word))
        return word

    def sees_last_word(self) -> bool:
        return self.spaced and self.sees(("adv", "dis")) and self.ends_at(self.start + 3)

    def whole(self) -> int | None:
        written = self.take_pattern(_WHOLE)
        return int(written) if written else None

    def signed_whole(self, wanted: str) -> int:
        sign = -1 if self.take("-") else 1
        number = self.whole()
        if number is None:
            raise self.missing(wanted)
        return sign * number

    def relation(self) -> str:
        relation = self.take_pattern(_RELATION) if self.ahead in "<>=!≤≥≠" else ""
        return _PLAIN_RELATIONS.get(relation, relation)

    def face_test(self, *, may_meet_all: bool) -> FaceTest | None:
        start = self.start
        relation = self.relation()
        if not relation:
            number = self.whole()
            return None if number is None else FaceTest("=", number)
        test = FaceTest(relation, self.signed_whole(f'a whole number after "{relation}"'))
        self.note_if_strict(relation, start, harmless=may_meet_all)
        return test

    def note_if_strict(self, relation: str, start: int, harmless: bool = False) -> None:
        if relation in ("<", ">"):
            message = f'"{relation}" is strict here; Roll20 includes the number'
            self.note(message, Span(start, start + 1), f"{relation}=", harmless)

    def note(self, message: str, span: Span, replacement: str, harmless: bool = False) -> None:
        self.notes.append(OtherMeaning(message, rewrite(self.text, span, replacement), harmless))

    def missing(self, wanted: str, *alternatives: Alternative) -> NotationError:
        """The error for finding something other than `wanted`."""
        if self.ends_at(self.end):
            return NotationError(f"Expected {wanted}, but the roll ends here.", Span(self.end, self.end), *alternatives)
        if self.sees(("@", "?{")):
            return NotationError("Macros are not supported: type the number itself.", Span(self.start, self.start + 1))
        if _SINGLE_QUOTED.match(self.text, self.start):
            doubled = Alternative(_SINGLE_QUOTED.sub(r'"\1"', self.text).strip())
            return NotationError("An outcome in words takes double quotes.", Span(self.start, self.start + 1), doubled)
        self.word()
        token = NAME.match(self.text, self.start) or _WHOLE.match(self.text, self.start)
        found = token[0] if token else self.text[self.start]
        span = Span(self.start, self.start + len(found))
        hint = _NO_NAMES if self.name() and "whole number" in wanted else ""
        return NotationError(f"Expected {wanted}, but found {quote(found)}.{hint}", span, *alternatives)

    def _quoted(self, outcome: re.Match[str]) -> str:
        known = outcome[2].casefold() in self.names or outcome[2].lower() in ("df", *KEYWORDS)
        return outcome[0] if known else f'{outcome[1]}"{outcome[2]}"'

    def _unknown(self) -> NotationError:
        span = Span(self.start, self.start + len(NAME.findall(self.text, self.start)[0]))
        word = span.of(self.lower)
        if word in _OTHER_MODIFIERS:
            return NotationError(f'{_OTHER_MODIFIERS[word]} ("{word}") are not supported.', span)
        either = "a name given earlier, nor " if self.names else ""
        reason = f"{quote(span.of(self.text))} is not {either}part of dice notation."
        if word in _PROGRAM_WORDS:
            reason += " AnyDice and Troll programs can't be run here."
            return NotationError(reason, span, rewrite(self.text, span, ""))
        if word in _OTHER_CALLS and self.lower.startswith("(", span.end):
            return NotationError(reason, span, rewrite(self.text, span, _OTHER_CALLS[word]))
        if _OUTCOME_AHEAD.search(self.lower, 0, span.start) and not nearest(word, sorted(self.names)):
            quoted = _BARE_OUTCOME.sub(self._quoted, self.text)
            if quoted != self.text:
                return NotationError(f"{reason} An outcome in words takes quotes.", span, Alternative(quoted.strip()))
        if word in _LATER_SWEEP.findall(self.lower)[1:]:
            return NotationError(
                f"A roll takes only one sweep. Give the other its value first, as in {word} = 4;", span
            )
        for name in sorted(self.names):
            if bracketed := {f"{name}d": f"({name})d", f"d{name}": f"d({name})"}.get(word):
                return NotationError(NEEDS_BRACKETS, span, rewrite(self.text, span, bracketed))
        offers = []
        known = word if word in _OTHER_SPELLINGS else nearest(word, [*_OTHER_SPELLINGS, *_WORDS, *sorted(self.names)])
        if known and (known == word or len(known) > 2 or known in self.names):
            offers.append(rewrite(self.text, span, _OTHER_SPELLINGS.get(known, known)))
        if self.spaced and not re.search(r"[0-9+*/]", self.lower[span.start :]):
            offers.append(rewrite(self.text, Span(span.start, span.start), "# ", "as a comment"))
        return NotationError(reason, span, *offers)

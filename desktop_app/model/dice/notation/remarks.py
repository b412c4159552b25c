"""What is said about typed text: an error with its place, another meaning, a spelling to try."""

from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.model.basics.errors import InputError


class Span(NamedTuple):
    """Characters `start` up to, but not including, `end`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Alternative:
    """A whole expression that the user may have meant."""

    text: str
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class OtherMeaning:
    """What other dice rollers make of the same text, and how to write that here."""

    message: str
    alternative: Alternative | None = None
    harmless: bool = False  # Whether the alternative can be rolled whenever the text can, at a like cost.


class NotationError(InputError):
    """Text that can't be rolled: why, where, and what might be written instead."""

    def __init__(self, reason: str, span: Span, *alternatives: Alternative) -> None:
        offers = " or ".join(f'"{a.text}"' + (f" ({a.meaning})" if a.meaning else "") for a in alternatives)
        super().__init__(f"At character {span.start + 1}: {reason}" + (f" Did you mean {offers}?" if offers else ""))
        self.reason = reason
        self.span = span
        self.alternatives = alternatives


def rewrite(text: str, span: Span, replacement: str, meaning: str = "") -> Alternative:
    return Alternative((text[: span.start] + replacement + text[span.end :]).strip(), meaning)

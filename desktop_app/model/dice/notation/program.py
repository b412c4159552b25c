"""Parses a whole text: its named rolls, its result and its sweep."""

import re

from desktop_app.model.basics.text import quote
from desktop_app.model.dice.limits import MAX_LENGTH, MAX_SWEEP
from desktop_app.model.dice.notation.modifiers import keep_or_drop
from desktop_app.model.dice.notation.parser import Parser
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, Span, rewrite
from desktop_app.model.dice.notation.scanner import NAME, RESERVED
from desktop_app.model.dice.notation.syntax import Expression, KeepOrDrop, Name, NamedRoll, Sweep

COMMAND = re.compile(r" *(?:/gmroll|[/!]r(?:oll)?)?", re.IGNORECASE | re.ASCII)
_FREE_TEXT = re.compile(r'"[^"]*"|\[[^\[\]]*\]| #.*')  # Words, labels and the comment.
_NAMING = re.compile(r"([^\W\d]\w*) *=(?!=)")
_FOR = re.compile(rf"for +({NAME.pattern}) *(?:=|in\b|$)")
_RANGE_SPELLINGS = re.compile(r" *(?:to|-|…|:) *")


def parse(text: str) -> Expression:
    """The tree for `text`, which has been through `scanner.clean`."""
    if len(text) > MAX_LENGTH:
        reason = f"This is too long: a roll can have {MAX_LENGTH:,} characters at most."
        raise NotationError(reason, Span(MAX_LENGTH, len(text)))
    parser = _ProgramParser(text, {})
    expression, last_word = parser.read()
    if last_word is None:
        return expression
    if not parser.lone_d20s:
        span = last_word.span
        reason = f'A last word "{last_word.word}" goes to the first lone d20, and there is none.'
        raise NotationError(reason, span, Alternative(text[: span.start].rstrip() + text[span.start :]))
    return _ProgramParser(text, {min(parser.lone_d20s): last_word}).read()[0]


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


class _ProgramParser(Parser):
    def read(self) -> tuple[Expression, KeepOrDrop | None]:
        """The tree, and the last word if that is "adv" or "dis"."""
        scanner = self.scanner
        scanner.take_pattern(COMMAND)
        if scanner.ends_at(scanner.end):
            raise NotationError("The roll is empty. Type dice such as 3d6 or d20+5.", Span(scanner.end, scanner.end))
        # What a text ends with decides how its start is read: `a = 6` names a roll only before a semicolon.
        outline = _FREE_TEXT.sub(_blanked, scanner.lower) if "=" in scanner.text or "for" in scanner.lower else ""
        if "for" in outline and (swept := _FOR.search(outline)):
            scanner.names.add(self.new_name(Span(*swept.span(1))).key)
        named = []
        while (naming := _NAMING.match(outline, scanner.start)) and self.names_roll(naming, outline):
            named.append(self.named_roll(naming))
        root, last_word = self.choice(), None
        sweep = self.sweep() if scanner.take_word("for") else None
        if scanner.sees_last_word():
            last_word = keep_or_drop(scanner.take_word("adv", "dis"), scanner.since(scanner.end - 3))
        if scanner.ahead == ";":
            here = Span(scanner.start, scanner.start + 1)
            reason = "A semicolon only follows a named roll, as in a = d6; a + a."
            raise NotationError(reason, here, rewrite(scanner.text, here, ""))
        if not scanner.ends_at(scanner.end):
            raise self.leftover("the end" if sweep else "an operator such as + or *")
        is_program = self.is_program or bool(named or sweep)
        for relation in () if is_program else self.strict_relations:  # No other roller reads a program.
            scanner.note_if_strict(*relation)
        notes, bare = tuple(scanner.notes), self.bare_comparisons
        return Expression(scanner.text, root, notes, bare, is_program, tuple(named), sweep), last_word

    def names_roll(self, naming: re.Match[str], outline: str) -> bool:
        """Whether `naming` gives a name, and is no comparison."""
        name = naming[1].casefold()
        unheard_of = NAME.fullmatch(name) and name not in self.scanner.names and not name.startswith(("df", "not"))
        return ";" in outline[naming.end() :] or bool(unheard_of)

    def new_name(self, span: Span) -> Name:
        written = span.of(self.scanner.text)
        key = written.casefold()
        if not NAME.fullmatch(written):
            raise NotationError(f"{quote(written)} can't be a name: names have only letters and _.", span)
        if key in RESERVED:
            raise NotationError(f"{quote(written)} can't be a name, because the notation uses it.", span)
        if key in self.scanner.names:
            raise NotationError(f"The name {quote(written)} is given twice. Each roll needs its own.", span)
        return Name(span, key)

    def named_roll(self, naming: re.Match[str]) -> NamedRoll:
        scanner = self.scanner
        name = self.new_name(Span(*naming.span(1)))
        scanner.advance(len(naming[0]))
        roll, written = self.choice(), name.span.of(scanner.text)
        scanner.names.add(name.key)
        self.rolls[name.key] = roll
        end = scanner.end
        if not scanner.take(";") and not scanner.ends_at(end):
            raise scanner.missing(
                '";" after a named roll', rewrite(scanner.text, Span(end, end + scanner.sees(",")), ";")
            )
        if scanner.ends_at(scanner.end):
            reason = "This names a roll. After a semicolon, say what to make of it."
            raise NotationError(reason, Span(end, end), rewrite(scanner.text, scanner.since(end), f"; {written}"))
        return NamedRoll(name, roll)

    def sweep(self) -> Sweep:
        scanner = self.scanner
        if not (name := scanner.name()) or name.casefold() in self.rolls:
            raise scanner.missing("a new name and its values, as in for n = 1..10")
        scanner.advance(len(name))
        if not scanner.take("="):
            here = Span(scanner.start, scanner.start + 2 * scanner.sees("in"))
            offer = rewrite(scanner.text, here, "=" if scanner.sees("in") else " = 1..10")
            raise NotationError('Expected "=" and the values, as in for n = 1..10.', here, offer)
        start, wanted = scanner.start, "a number such as 1 or -2"
        values = [scanner.signed_whole(wanted)]
        if misspelt := _RANGE_SPELLINGS.match(scanner.lower, scanner.end):
            span = Span(*misspelt.span())
            raise NotationError("A range is written with two dots.", span, rewrite(scanner.text, span, ".."))
        if scanner.take(".."):
            first, last = values[0], scanner.signed_whole(wanted)
            if last < first:
                rising = rewrite(scanner.text, scanner.since(start), f"{last}..{first}")
                raise NotationError("The values of a range must rise.", scanner.since(start), rising)
            values = list(range(first, min(last, first + MAX_SWEEP) + 1))
        else:
            while scanner.take(","):
                values.append(scanner.signed_whole(wanted))
        if len(values) > MAX_SWEEP:
            raise NotationError(f"This is too big: a sweep can have {MAX_SWEEP} values at most.", scanner.since(start))
        return Sweep(name, tuple(values))

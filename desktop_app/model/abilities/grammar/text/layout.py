"""Cuts a text into lines and sentences, and finds its fields, headings and lists."""

from typing import NamedTuple

from desktop_app.model.abilities.grammar.cursor import lowered, pattern

_FIELDS = (
    "roll|dice required|timing|declare|effect|keywords|used by|cost|casting "
    "value|chanting value|warp charge|when|target|restrictions|unlock condition|(?:[a-z]+ ){1,2}points"
)
_ASIDE = r"designer'?s?'?s? notes?|examples?:|note:"
_SMALL = r"of|the|and|to|in|for|a|an|from|with|on|by|da|or|at|is|be|as"


class Line(NamedTuple):
    sentences: tuple[str, ...]
    depth: int = 0  # 1 for an item of a list, 2 for an item of an item.
    heading: str = ""  # It begins a part of the text with this name.
    field: str = ""  # "timing", "effect"...; it holds until the next field.


def lines(text: str) -> list[Line]:
    found: list[Line] = []
    field = ""
    for words in _unwrapped(text):
        if pattern(_ASIDE).match(lowered(words)):
            field = "aside"
        elif match := pattern(rf"({_FIELDS}): *").match(lowered(words)):
            field, words = match[1], words[match.end() :]
        elif field == "aside":
            field = ""
        bullet = pattern(r"(-+) *(?!\d)|- +|\d\. +").match(words)
        depth = min(2, len(bullet[1] or "-")) if bullet else 0
        words = words[bullet.end() :] if bullet else words
        if numbered := pattern(
            r"\d{1,2}(?:-\d{1,2}|\+)?(?: -)? (?=[A-Z][a-z']+[ :!-])(?!(?!This|Friendly|"
            r"Enemy)[A-Z][a-z]+ (?:unit|model)s?\b)"
        ).match(words):
            depth, words = max(1, depth), words[numbered.end() :]  # A row of a table of results.
        heading, words = _headed(words) if field in ("", "effect") else ("", words)
        if field not in ("aside", "restrictions") and (words or heading):
            found.append(Line(_sentences(words), depth, heading, field))
    return _completed(_listed(found))


def _unwrapped(text: str) -> list[str]:
    """Lines, with those that were broken in mid-sentence joined again."""
    text = pattern(r"(?<=[.:] )(?=(?:WHEN|TARGET|EFFECT|RESTRICTIONS|Declare|Effect|Designer's Note):|- [A-Z])").sub(
        "\n", text
    )
    joined: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if joined and (
            joined[-1] == "-"
            or (line[0].islower() and joined[-1][-1] not in ".:")
            or (
                pattern(
                    r"(?:,| (?:the|of|an?|to|and|or|that|this|in|your|its|their|with|by|for|"
                    r"each|enemy|friendly|more|has|have))$"
                ).search(joined[-1][-10:])
                and line[0] != "-"
            )
        ):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _headed(words: str) -> tuple[str, str]:
    head, colon, rest = words.partition(":")
    title = pattern(r"^(?:\d[-\d]*|N/A) ?[-.] | ?[(\[][^()]*[)\]]$").sub("", head.strip("- "))
    if (
        not title
        or len(title) > 48
        or title[-1] in ".]"
        or title[0] in "[+"
        or pattern(r"(?:[Oo]r$|Roll |Pick |Select )").match(title)
        or (not colon and pattern(r"(?:Anti-[^(]*|Charge ?|Crit ?|Ward ?)\(").match(head))  # An ability on offer.
    ):
        return "", words
    if title[0].isdigit() or not all(
        word[0].isupper() or word[0] in "'\"" or pattern(_SMALL).fullmatch(word) for word in title.split()
    ):
        return "", words
    return title, rest.strip() if colon else ""


def _sentences(words: str) -> tuple[str, ...]:
    parts = pattern(r"(?<=[.])(?<!\.\.)\)? +(?=[A-Z(\[])").split(words)
    return tuple(
        part.strip("( ") if part.count("(") > part.count(")") or part.endswith(".)") else part for part in parts if part
    )


def _listed(found: list[Line]) -> list[Line]:
    """Plain lines after a colon are a list that has lost its bullets."""
    done: list[Line] = []
    inside = False
    for line in found:
        inside = inside and not line.depth and not line.heading and line.field == done[-1].field
        done.append(line._replace(depth=1) if inside else line)
        inside = inside or bool(line.sentences and line.sentences[-1].endswith(":") and not line.depth)
    return done


def _completed(found: list[Line]) -> list[Line]:
    """Puts the start of a sentence, such as "Its attacks have:", in front of each item that ends it."""
    done: list[Line] = []
    stem, stem_depth = "", 0
    for line in found:
        if stem and line.depth > stem_depth and (line.sentences or line.heading):
            first, *rest = line.sentences or (line.heading,)
            alternative = pattern(r"(?i)or:? ").match(first)
            first = first[alternative.end() :] if alternative else first
            whole = first if pattern(r"(?:This|That|If|While|When|Each) ").match(first) else f"{stem} {first}"
            done.append(Line((("Or: " if alternative else "") + whole, *rest), line.depth, "", line.field))
            continue
        stem = ""
        last = line.sentences[-1] if line.sentences else ""
        if pattern(r"number of [^,]* ha(?:s|ve):$").search(last[-200:]):
            pass  # What is had is the number, and not the items.
        elif match := pattern(
            r"(?:^|(?<=, ))(?:[^,]|,(?= [A-Z]))*(?<! to)(?<! resolving those) (?:have|has|can|attacks|gains?|re-roll|"
            r"modifiers to)(?: the following| th(?:e|at) ability)?:$"
        ).search(last[-200:]):
            stem, stem_depth = (
                match[0]
                .removesuffix(":")
                .removesuffix(" the following")
                .removesuffix(" the ability")
                .removesuffix(" that ability"),
                line.depth,
            )
            line = line._replace(sentences=(*line.sentences[:-1], last[: -len(match[0])].rstrip(", ") + ":"))
        done.append(line)
    return done

"""Reads the text of an ability into effects."""

from functools import lru_cache

from desktop_app.model.abilities.effects import Reading
from desktop_app.model.abilities.grammar.passages import Passage
from desktop_app.model.abilities.grammar.results.drafting import drafts_of
from desktop_app.model.abilities.grammar.results.switches import labelled
from desktop_app.model.abilities.grammar.text import idle, layout, markup

LONGEST_TEXT = 8_000  # Characters, without markup.
_LONGEST_MARKED_UP = 100_000
_IDLE = Reading("idle")
_FOREIGN = Reading("unread", unread="The text is not in English.")
_TOO_LONG = Reading("unread", unread=f"The text is longer than {LONGEST_TEXT:,} characters.")


@lru_cache(maxsize=8192)
def read_ability(game: str, kind: str, name: str, text: str) -> Reading:
    """What `text` does to damage. `name` only labels its switches."""
    if len(text) > _LONGEST_MARKED_UP:
        return _TOO_LONG
    text = markup.plain(text)
    if not idle.may_matter(text) or idle.is_glossary(text):
        return _without_effect(text)
    if len(text) > LONGEST_TEXT:
        return _TOO_LONG
    passage = Passage(game.startswith("aos"), kind)
    for line in layout.lines(markup.respelled(text)):
        passage.read(line)
    drafts, left_over = drafts_of(passage.finished(), game)
    effects = labelled(drafts, name, unread=bool(left_over))
    if left_over:
        return Reading("unread", effects, left_over[0].replace(markup.NAME_JOINT, "and"))
    return Reading("read", effects) if effects else _without_effect(text)


def _without_effect(text: str) -> Reading:
    return _FOREIGN if idle.is_foreign(text) else _IDLE

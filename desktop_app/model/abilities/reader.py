"""Reads the text of an ability into effects."""

from dataclasses import replace
from functools import lru_cache

from desktop_app.model.abilities.effects import Reading
from desktop_app.model.abilities.grammar import idle, layout, markup, mortals
from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import Grant, Roll
from desktop_app.model.abilities.grammar.passages import Passage
from desktop_app.model.abilities.grammar.receivers import Draft, draft, mortal_draft
from desktop_app.model.abilities.grammar.switches import labelled

LONGEST_TEXT = 8_000  # Characters, without markup.
_LONGEST_MARKED_UP = 100_000
_IDLE = Reading("idle")
_TOO_LONG = Reading("unread", unread=f"The text is longer than {LONGEST_TEXT:,} characters.")


@lru_cache(maxsize=8192)
def read_ability(game: str, kind: str, name: str, text: str) -> Reading:
    """What `text` does to damage. `name` only labels its switches."""
    if len(text) > _LONGEST_MARKED_UP:
        return _TOO_LONG
    text = markup.plain(text)
    if not idle.may_matter(text) or idle.is_glossary(text):
        return _IDLE
    if len(text) > LONGEST_TEXT:
        return _TOO_LONG
    passage = Passage(game.startswith("aos"), kind)
    for line in layout.lines(markup.respelled(text)):
        passage.read(line)
    drafts, left_over = _drafts(passage.grants)
    effects = labelled(drafts, name, unread=bool(left_over))
    if left_over:
        return Reading("unread", effects, left_over[0])
    return Reading("read", effects) if effects else _IDLE


def _drafts(grants: list[Grant]) -> tuple[list[Draft], list[str]]:
    """The effects, and the clauses that can't be said as effects."""
    drafts: list[Draft] = []
    left_over: list[str] = []
    rolls: dict[tuple[Roll | None, str], list[Grant]] = {}
    for grant in grants:
        scope = grant.scope
        if grant.on == "mortal" and "critical wound" in scope.marks and not scope.band:
            wounds = f"{grant.phrase.upper()} mortal wound{'s' * (grant.phrase != '1')}"
            grant = Grant(wounds, "attack", scope._replace(holder=None), grant.clause)
        if grant.on == "mortal":
            if "death" not in scope.marks:
                rolls.setdefault(
                    (scope.roll if scope.band or grant.phrase == mortals.THE_ROLL else None, scope.option), []
                ).append(grant)
        elif found := grant.on != "nothing" and draft(grant):
            if not _add(drafts, found):
                left_over.append(grant.clause)
        else:
            left_over.append(grant.clause)
    for (roll, _), harms in rolls.items():
        marks = {mark for harm in harms for mark in harm.scope.marks}
        dice = mortals.expression(roll, [(harm.scope.band, harm.phrase) for harm in harms])
        if dice and not marks & {"unsayable", "struck", "frame", "rerolled"}:
            drafts.append(mortal_draft(dice, harms[0].scope))
        else:
            left_over.append(harms[-1].clause)
    return drafts, left_over


def _add(drafts: list[Draft], new: Draft) -> bool:
    """Adds an effect. One that stands "instead" of another gives only the difference; False if it has none to give."""
    rule = new.effect.rule
    both = next(
        (
            one
            for one in drafts
            if one.scope == new.scope._replace(marks=one.scope.marks) and "Skill" in rule and one.effect.rule == rule
        ),
        None,
    )
    if both:
        return True
    if "instead" in new.scope.marks and (change := pattern(r"([+-]\d+)( [^:]*)").match(rule)):
        for earlier in drafts:
            if (old := pattern(r"([+-]\d+)( [^:]*)").match(earlier.effect.rule)) and old[2] == change[2]:
                more = int(change[1]) - int(old[1])
                if more:
                    drafts.append(new._replace(effect=replace(new.effect, rule=f"{more:+}{rule[len(change[1]) :]}")))
                return True
    drafts.append(new)
    return True

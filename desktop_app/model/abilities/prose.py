"""Finds the rule phrases that an ability's prose mentions. They are offers: only the user knows if they hold."""

import re

from desktop_app.model.basics.text import fold
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import valid_rule

_ROLL = r"(hit|wound)"
_STAT = r"(attacks|strength|damage|rend|armour penetration)"
# Each wording, and the phrase that it stands for.
_WORDINGS = (
    (r"\[([^\]]+)\]", r"\1"),
    (r"(crit \([^)]+\))", r"\1"),
    (r"(feel no pain|ward) \(?([2-6])\+\)?(?: ability)?( against (?:mortal wounds|psychic attacks))?", r"\1 \2+\3"),
    (r"([2-6])\+ invulnerable", r"invulnerable \1+"),
    (r"\b(stealth) ability", r"\1"),
    (rf"re-?roll (?:an? |the )?{_ROLL} rolls? of 1", r"re-roll \1s of 1"),
    (rf"(?:and|or) (?:an? )?{_ROLL} rolls? of 1", r"re-roll \1s of 1"),
    (rf"re-?roll (?:the )?{_ROLL} rolls?\b(?! of)", r"re-roll \1s"),
    (r"re-?roll one (hit|wound|damage) roll", r"re-roll one \1"),
    (r"re-?roll the damage roll", "re-roll damage"),
    (r"add (\d) to (?:the )?(hit|wound|save) rolls?", r"+\1 to \2"),
    (r"subtract (\d) from (?:the )?hit rolls?", r"-\1 to be hit"),
    (r"subtract (\d) from (?:the )?wound rolls?", r"-\1 to be wounded"),
    (rf"add (\d) to the {_STAT} characteristic", r"+\1 \2"),
    (rf"improve the {_STAT} characteristic[^.]*? by (\d)", r"+\2 \1"),
    (r"subtract (\d) from the (?:attack's )?damage characteristic", r"-\1 damage taken"),
    (r"halve the damage", "halve damage taken"),
    (r"worsen the armour penetration[^.]*? by (\d)", r"-\1 ap taken"),
    (rf"{_ROLL} rolls? of ([2-5])\+[^.]*?critical \1", r"critical \1s on \2+"),
)


def mentioned_rules(text: str, game: str) -> tuple[str, ...]:
    """Those that `game` has, in their standard spelling. Of the conditions only the phase is read."""
    plain, found = re.sub(r"[*^]", "", fold(text[:5000])), []
    ranged, melee = (bool(re.search(rf"\b{kind} (attack|weapon)", plain)) for kind in ("ranged", "melee"))
    phase = "" if ranged == melee else " at range" if ranged else " in melee"
    for wording, phrase in _WORDINGS:
        for match in re.finditer(wording, plain):
            rule = valid_rule(match.expand(phrase).replace("armour penetration", "ap") + phase)
            if rule and GAMES[game].has(rule.phrase):
                found.append(rule.text)
    return tuple(dict.fromkeys(found))

"""Turns a text as catalogues and web pages carry it into plain lines, spelled one way."""

import html
import re

from desktop_app.model.abilities.grammar.cursor import pattern

NAME_JOINT = "＆"  # Stands for an "and" inside a name.
_LETTERS = str.maketrans(
    dict.fromkeys("\xa0\t\u2009\u202f", " ")
    | dict.fromkeys("’‘`", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‑–—−‐", "-")
    | dict.fromkeys("■▪•●◦▫►➤", "\n- ")
    | dict.fromkeys("\r\u200b\ufeff\xad", "")
)
_GARBLED = {"â€™": "'", "â€‘": "-", "Â\xa0": " ", "Â ": " "}  # Pasted into a catalogue in the wrong encoding.
_SLIPS = {
    "''": '"',
    "Armor ": "Armour ",
    "non- ": "non-",
    "Codex: ": "Codex ",
    " made such ": " made with such ",
    " unit unit ": " unit ",
    " units]": " units)",
    "greaterthan": "greater than",
    "model's in ": "models in ",
    "model within this unit ": "model in this unit ",
    "objective market": "objective marker",
    "Feel Not Pain": "Feel No Pain",
    "Comapnion": "Companion",
    "targett": "target",
    "target(s) melee": "target's melee",
    "target faction terrain features": "target Faction Terrain units",
    "targt": "target",
    "foreach": "for each",
    " |": " ",
    "Titianic": "Titanic",
    "abilty": "ability",
    " mdel ": " model ",
    "friending": "friendly",
    "Unit the start": "Until the start",
    "until then end": "until the end",
    "Stength": "Strength",
    "ther est ": "the rest ",
    "1 form ": "1 from ",
    "Penetraion": "Penetration",
    "Indlict": "Inflict",
    "Strategem": "Stratagem",
    " Remd)": " Rend)",
    " a range attack": " a ranged attack",
    " a re-roll a ": " re-roll a ",
    "that attach ": "that attack ",
    "is select to": "is selected to",
    "the select ability": "the selected ability",
    "Model's in ": "Models in ",
    "models that unit": "models in that unit",
    "melee equipped": "melee weapons equipped",
    "equipped in the": "equipped by the",
    "allocated the ": "allocated to the ",
    "to bearer's": "to the bearer's",
    "targeting it's": "targeting its",
    "roll on D6": "roll one D6",
    "damage in the target": "damage on the target",
    "rolls from the": "rolls for the",
    " abilities]": "] abilities",
    ", and 1 to the": ", and add 1 to the",
    "visibleenemy": "visible enemy",
    "visiblefriendly": "visible friendly",
}
# Each begins with a plain letter or sign, which lets the search skip ahead.
_SPELLINGS = (
    (r" +(?=[,.:;)\]]|'s\b)", ""),
    (r"([(\[]) +", r"\1"),
    (r"e(?<=\b[Rr]e) ?(?:- )?roll", "e-roll"),
    (r"'(?<=[a-z]s')(?= )", "'s"),
    (r"may (?=re-roll|ignore)", "can "),
    (
        r"weapons (?:that )?(it|this model|the bearer|models in this unit) (?:is|are) equipped with",
        r"weapons equipped by \1",
    ),
    (r"unmodif\w+", "unmodified"),
    (r"abil[a-z]{0,2}t[a-z]?es\b", "abilities"),
    (r"[Cc]h?ar+act?e?r?[a-z]{0,2}s?tic", "characteristic"),
    (r"([Oo])ne a (?=\d)", r"\1n a "),
    (r"(dd \d) (?=the )", r"\1 to "),
    (r"(ubtract \d) for ", r"\1 from "),
    (r"(roll a (?:Hit|Wound)) (?=of 1)", r"\1 roll "),
    (r'with (?=\d+" of)', "within "),
    (r"any or all ((?:Hit roll|\w+ Skill)(?: and (?:Hit roll|\w+ Skill))?) modifiers", r"any or all modifiers to \1"),
    (r"modifiers to the following:(?= \w)", "modifiers to"),
    (r"\n(?<=[a-z]\n)(?=(?:Penetration|Skill|Control|Range|Strength)\b)", " "),
    (r"\.(?<=[a-z\])]{2}\.)(?=[A-Z][a-z])", ". "),
    (r" \((?:see |pg|e\.g\.|\d\d\.\d\d|round(?:ing|ed) (?:up|down))[^()]{0,150}\)", ""),
)


def plain(text: str) -> str:
    if "<" in text:
        text = pattern(r"(?i)<(?:br|/?p|/?ul|/?ol|/?div|/tr|/li)\b[^<>]*>").sub("\n", text)
        text = pattern(r"</?[a-zA-Z][^<>]*>").sub("", pattern(r"(?i)<li\b[^<>]*>").sub("\n- ", text))
    if "&" in text:
        text = html.unescape(text)
    if not text.isascii():
        for garbled, meant in _GARBLED.items():
            text = text.replace(garbled, meant)
        text = text.translate(_LETTERS)
    if " and " in text:  # Inside one bold name, "and" joins nothing.
        text = pattern(r"\*\*[^*\n]*\*\*").sub(_one_name, text)
    if "^^" in text:
        text = pattern(r"\^\^[*]*([^^*\n]{1,80})[*]*\^\^[*]*(?=(\w?))").sub(_keyword, text)
    return pattern(r"[ \t\r]{2,}|[\t\r]").sub(" ", text.replace("*", "").replace("^", ""))


def respelled(text: str) -> str:
    """Mends the slips and variants that recur, so that the grammar needs one spelling."""
    for wrong, right in _SLIPS.items():
        text = text.replace(wrong, right)
    for wrong, right in _SPELLINGS:
        text = pattern(wrong).sub(right, text)
    return text


def _one_name(match: re.Match[str]) -> str:
    return (
        pattern(r"(?<=[a-z]) and (?=[A-Z][a-z])").sub(f" {NAME_JOINT} ", match[0]) if "^" not in match[0] else match[0]
    )


def _keyword(match: re.Match[str]) -> str:
    """Capitals are what marks a keyword once the markup is gone."""
    words, following = match[1], match[2]
    return (words.title() if words.islower() else words) + (" " if following not in ("", "s") else "")

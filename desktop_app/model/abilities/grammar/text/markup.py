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
_SPELLINGS = (
    (r"(?<=\w)''", '"'),
    (r" +(?=[,.:;)\]]|'s\b)|(?<=[(\[]) +", ""),
    (r"\b([Rr])e[ ]?(?:- )?roll", r"\1e-roll"),
    (r"(?<=[a-z]s)'(?= )", "'s"),
    (r"\bunmodif\w+", "unmodified"),
    (r"\babil[a-z]{0,2}t[a-z]?es\b", "abilities"),
    (r"\b[Cc]h?ar+act?e?r?[a-z]{0,2}s?tic", "characteristic"),
    (r"\bArmor\b", "Armour"),
    (r"\bnon- ", "non-"),
    (r"\bCodex: ", "Codex "),
    (r"\bone a (?=\d)", "on a "),
    (r"\bmade such\b", "made with such"),
    (r"(?<=modifiers to) the following:(?= \w)", ""),
    (r"\bunit unit\b", "unit"),
    (r"\bgreaterthan\b", "greater than"),
    (
        r"\b(Armour|Ballistic|Weapon|Objective|Engagement|Starting) *\n+ *(?=Penetration|Skill|Control|Range|Strength)",
        r"\1 ",
    ),
    (r"\bmodel's in\b", "models in"),
    (r"\bFeel Not? [Pp]ain", "Feel No Pain"),
    (r"\btarge?tt?\b", "target"),
    (r"\bforeach\b", "for each"),
    (r"\bSt(?:e|r)ngth\b", "Strength"),
    (r"\b(?:ther est|the res t)\b", "the rest"),
    (r"(?<=[a-z])(?=(?:friendly|enemy) )", " "),
    (r"(?<=units)\]", ")"),
    (r"(?<=[a-z\])]{2})\.(?=[A-Z][a-z])", ". "),
    (r"\b(\d) form\b", r"\1 from"),
    (r" ?\((?:see |pg|e\.g\.|\d\d\.\d\d|round(?:ing|ed) (?:up|down))[^()]{0,150}\)", ""),
)


def plain(text: str) -> str:
    if "<" in text:
        text = pattern(r"(?i)<(?:br|/?p|/?ul|/?ol|/?div|/tr|/li)\b[^<>]*>").sub("\n", text)
        text = pattern(r"</?[a-zA-Z][^<>]*>").sub("", pattern(r"(?i)<li\b[^<>]*>").sub("\n- ", text))
    if "&" in text:
        text = html.unescape(text)
    if not text.isascii():
        text = text.translate(_LETTERS)
    if " and " in text:  # Inside one bold name, "and" joins nothing.
        text = pattern(r"\*\*[^*\n]*\*\*").sub(_one_name, text)
    if "^^" in text:
        text = pattern(r"\^\^[*]*([^^*\n]{1,80})[*]*\^\^[*]*(?=(\w?))").sub(_keyword, text)
    return pattern(r"[ \t\r]{2,}|[\t\r]").sub(" ", text.replace("*", "").replace("^", ""))


def respelled(text: str) -> str:
    """Mends the slips and variants that recur, so that the grammar needs one spelling."""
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

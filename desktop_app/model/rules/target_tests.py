"""Reads what a rule asks of its target: keywords, or how much of it is left."""

import re

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import CONDITIONS
from desktop_app.model.rules.rule import KeywordTest, StrengthTest, keyword_set

_SUBJECT = re.compile(r"(?:(?:if|while|when) )?(?:(?:the )?(?:target|unit|it) )?(?:(?:is|has) )?")
_FULL = "(?:its )?(?:starting|full)"
_STRENGTHS = {
    "below starting strength": f"(?:below|under)(?: {_FULL})? strength|not at {_FULL} strength",
    "at starting strength": f"(?:at |not below )?{_FULL} strength",
    "below half strength": "(?:below|under) half(?: strength)?",
    "not below half strength": "(?:not (?:below|under)|at least|at or above) half(?: strength)?",
}
_MODELS = re.compile(r"([0-9]+)(?: ?\+ ?| or more )models?|at least ([0-9]+) models?")
# Words that show a condition, which would otherwise be taken for a keyword that no target has.
_NO_KEYWORD = re.compile(
    r"^(?:above|after|against|at|below|during|fewer|has|if|in|is|less|more|near|no|not|on|once|outside|over|under"
    r"|unless|vs|when|while|wholly|within|without)\b"
    r"|\b(?:advanced|charged|charging|closest|damaged|disembarked|engaged|inches|leading|models|moved|nearest"
    r"|objectives?|phase|range|shocked|strength|target|visible|wounded|wounds?)\b"
    r"|^(?:[0-9]+|battleshocked|led|melee|ranged|shooting)$"
)


def target_test(text: str) -> KeywordTest | StrengthTest:
    """One of the tests after a rule's colon, from folded text."""
    words = text.replace("-", " ").strip()
    words = _SUBJECT.sub("", words, count=1)
    for name, wordings in _STRENGTHS.items():
        if re.fullmatch(wordings, words):
            return StrengthTest(name)
    if counted := _MODELS.fullmatch(words):
        models = int(counted[1] or counted[2])
        if not 1 <= models <= limits.MOST_MODELS:
            raise InputError(f"the limit is 1 to {limits.MOST_MODELS:,} models")
        return StrengthTest(f"{models}+ models", models)
    return keyword_test(text)


def keyword_test(text: str) -> KeywordTest:
    negation = re.match(r" ?non[ -]+", text)
    names = [name.strip() for name in text[negation.end() if negation else 0 :].split("/")]
    if any(name.startswith("non-") or name.endswith((" in melee", " at range")) for name in names):
        raise InputError('write "non-" once, in front of all the keywords, and one of "in melee" and "at range"')
    for name in names:
        if name.replace("-", " ") in CONDITIONS or _NO_KEYWORD.search(name):
            raise InputError(
                f"{quote(name)} is not a known condition. After the colon use keywords, {', '.join(_STRENGTHS)} or "
                "10+ models, with commas between. For anything else, add the rule only when it holds, or give an "
                "ability a need or a switch"
            )
    if not all(re.fullmatch(r"\w[\w '’&.-]*", name) for name in names):
        raise InputError("write keywords as in Vehicle, Monster/Vehicle or non-Vehicle")
    return KeywordTest(keyword_set(tuple(names)), bool(negation), tuple(sorted(set(names))))

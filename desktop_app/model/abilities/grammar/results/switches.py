"""Gives each switch a label that a player can read in a row of tick boxes."""

from dataclasses import replace
from itertools import pairwise

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import TEST_RESULTS
from desktop_app.model.abilities.grammar.results.receivers import Draft, without_phase
from desktop_app.model.abilities.grammar.who.names import title

_LONGEST_NAME = 120
_LONGEST_DETAIL = 44
_FILLER = (
    r"^(?:(?:and|is|are|it|they(?! \w+$)|this (?:model|unit)|that) )+|"
    r"\b(?:one or more|the(?! following)|friendly(?! terr)|from your army) "
)


def labelled(drafts: list[Draft], name: str, unread: bool) -> tuple[Effect, ...]:
    """The effects with their switches. With `unread`, each has one."""
    name = (
        title(
            pattern(r"[(\[][^()\[\]]*[)\]]").sub(
                "", name[:_LONGEST_NAME].replace("’", "'").replace("`", "'").replace("‑", "-")
            )
        )
        or "This ability"
    )
    labels = [_label(one, drafts, name) or (name if unread else "") for one in drafts]
    # Choice -> option -> its plainest label. The option's other labels add to that one, so they exclude nothing.
    choices: dict[str, dict[tuple[str, str], str]] = {}
    for one, label in zip(drafts, labels, strict=True):
        if one.scope.choice:
            options = choices.setdefault(one.scope.choice, {})
            key = one.scope.option, "" if one.scope.option else label
            options[key] = min(options.get(key, label), label, key=len)
        elif one.effect.rule and _is_one_result_of_several(one, drafts):
            options, key = choices.setdefault(str(one.scope.roll), {}), (str(one.scope.band), "")
            options[key] = min(options.get(key, label), label, key=len)
        elif rival := _rivalry(one, drafts):
            options, key = choices.setdefault(rival[0], {}), (rival[1] or label, "")
            options[key] = min(options.get(key, label), label, key=len)
    rivals = [set(options.values()) for options in choices.values() if len(set(options.values())) > 1]
    choice_of = {
        label: f"{name} {place}" if place > 1 else name for place, each in enumerate(rivals, 1) for label in each
    }
    effects = (
        replace(one.effect, switch=label, choice=choice_of.get(label, ""))
        for one, label in zip(drafts, labels, strict=True)
    )
    return tuple(dict.fromkeys(effects))


def _rivalry(one: Draft, drafts: list[Draft]) -> tuple[str, str] | None:
    """What it is one branch of, and which: a test, or a change that the text gives on either of two conditions."""
    for gate in TEST_RESULTS.values():
        if gate in one.scope.gates:
            return "test", gate.words
    tiers = [each for each in drafts if _tier_of(each) == _tier_of(one)]
    adds_up = any({"instead", "as well", "more"} & set(each.scope.marks) for each in tiers)
    # A state that all texts share can't be made to exclude another.
    has_own_labels = all(_own_words(each) or len(each.scope.gates) > 1 for each in tiers)
    return (str(_tier_of(one)), "") if one.effect.rule[:1] in ("+", "-") and has_own_labels and not adds_up else None


def _tier_of(one: Draft) -> tuple[object, ...]:
    return one.effect.rule, one.effect.to, one.effect.weapons, one.effect.only.partition("/")[0], one.scope.title


def _is_one_result_of_several(one: Draft, drafts: list[Draft]) -> bool:
    """Whether its roll has results that can't both come up, as "2-5" and "6" can't, but "2+" and "6" can."""
    bands = sorted({each.scope.band for each in drafts if each.scope.band and each.scope.roll == one.scope.roll})
    apart = all(low.high < high.low and not low.each for low, high in pairwise(bands))
    return one.scope.band is not None and apart


def _label(one: Draft, drafts: list[Draft], name: str) -> str:
    scope = one.scope
    own = _own_words(one)
    alone = scope.option.startswith("#") and all(other.scope.option == scope.option for other in drafts)
    siblings = [other for other in drafts if other.scope.option == scope.option and (scope.option or _own_words(other))]
    if one.effect.rule:
        siblings = [other for other in siblings if other.effect.rule]
    # Words that all of them depend on tell none of them apart.
    details = [words for words in own if words and not all(words in _own_words(other) for other in siblings)]
    if not details and not scope.option and len(own) == 1 and own[0] and not _brief(own[0]).endswith("…"):
        details = own
    if not details and any(other.effect.mortal for other in drafts):  # Those come on a lower roll too.
        details = [words for words in own if pattern(r"(?:casting|chanting) roll of").match(words) and one.effect.rule]
    if not details and not scope.option:
        details = [gate.words for gate in TEST_RESULTS.values() if gate in scope.gates]
    first = _option_name(one, siblings, name) if scope.option and not alone else scope.title or name
    states = sorted({gate.words for gate in scope.gates if gate.shared})
    parts = []
    if details:
        parts.append(f"{first}: {_brief(details[-1])}")
    elif scope.option or (own and "declared" not in scope.marks and not any(first in label for label in states)):
        parts.append(first)
    return ", ".join(parts + [label for label in states if not (parts and label == first)])


def _own_words(one: Draft) -> list[str]:
    """That an ability is chosen is what its name alone says."""
    words = (gate.words for gate in one.scope.gates if not gate.shared)
    return list(dict.fromkeys("" if each.lower() == "this is chosen" else each for each in words))


def _option_name(one: Draft, siblings: list[Draft], name: str) -> str:
    """An option with no heading is called by what it does."""
    if not one.scope.option.startswith("#") and one.scope.choice != "or":
        return one.scope.option
    does = without_phase(siblings[0].effect.rule) or "mortal wounds"
    return f"{one.scope.title or name}: {does}"


def _brief(words: str) -> str:
    words = title(pattern(_FILLER).sub("", words))
    # What is left must still agree.
    words = pattern(r"\ba (?=[AEIO])").sub("an ", pattern("^have ").sub("has ", words))
    return words if len(words) <= _LONGEST_DETAIL else words[:_LONGEST_DETAIL].rpartition(" ")[0] + "…"

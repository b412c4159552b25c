"""Whether a model or a weapon is among those that an effect names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from desktop_app.model.army.applying.keywords import gains_in
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.basics.text import fold
from desktop_app.model.basics.wording import listed

Names = frozenset[tuple[str, ...]]  # Keywords and names, each as its plain words.

_ASIDE = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_PLURAL = re.compile(r"(?<=\w\w)(?:ies|es|s|e|y)$")
_TITLE = re.compile(r"(?:,| on ).*")
_ABILITY = " ability"
_COUNTED = re.compile(r"(?:([0-9]{1,3}) )?(.*)", re.DOTALL)


@lru_cache(maxsize=16384)
def plain_words(name: str) -> tuple[str, ...]:
    """The words of a name, cut so that a singular and its plural are equal."""
    words = re.findall(r"[^\W_]+", _ASIDE.sub("", fold(name[:200])).replace("'", ""))
    return tuple([_PLURAL.sub("", _PLURAL.sub("", word)) for word in words if word != "the"])


@lru_cache(maxsize=16384)
def names_of(unit: Unit, model: Model | None = None) -> Names:
    """What a model answers to, or the unit as a whole. A leader and the unit that it joins keep their own keywords."""
    if model is None:
        members = (names_of(unit, each) for each in unit.models if each.count)
        return _names(unit.name.partition(" + ")[0], *unit.keywords, *_gained(unit, None)).union(
            _abilities_of(unit, ""), *members
        )
    member = model.leader or unit.name.partition(" + ")[0]
    names = _names(member, model.name, *model.keywords, *_gained(unit, model), *unit.keywords * (not model.leader))
    names |= _abilities_of(unit, model.leader)
    return names - _names(member) if _serves_a_namesake(unit, model, member) else names


def _names(*names: str) -> Names:
    """Rules call a hero by its name without its title or its mount."""
    return frozenset(map(plain_words, (*names, *(_TITLE.sub("", name) for name in names))))


def _abilities_of(unit: Unit, leader: str) -> Names:
    own = (each for each in unit.abilities if not each.giver and each.leader == leader)
    return frozenset([plain_words(f"{each.name}{_ABILITY}") for each in own])


def _gained(unit: Unit, model: Model | None) -> Iterator[str]:
    for ability in unit.abilities:
        for gain in () if ability.giver or ability.off or not ability.automatic else gains_in(ability.text):
            if gain.to == "unit" or (gain.to == "self" and (model is None or _has(unit, model, ability))):
                yield gain.keyword


def _has(unit: Unit, model: Model, ability: Ability) -> bool:
    carriers = [unit.models[each.model] for each in ability.carriers if each.model < len(unit.models)]
    return model in carriers if carriers else model.leader == ability.leader


def _serves_a_namesake(unit: Unit, model: Model, member: str) -> bool:
    """Whether the unit is named after one other model, as a hero's retinue is. The name is then the hero's alone."""
    fellows = [each for each in unit.models if each.leader == model.leader]
    named = [each for each in fellows if plain_words(each.name) == plain_words(member)]
    is_hero = sum(each.count for each in named) == 1 and fold(named[0].name) == fold(member)
    return is_hero and not set(plain_words(member)) <= set(plain_words(model.name))


@lru_cache(maxsize=16384)
def passes(wanted: str, names: Names) -> bool:
    """Whether something with these `names` passes a keyword filter, as `Effect` describes them."""
    for term in filter(None, map(str.strip, wanted.split(","))):
        negated, alternatives = _unnegated(term)
        if any(_is_made_of(plain_words(each), names) for each in alternatives.split("/")) == negated:
            return False
    return True


def reaches(wanted: str, unit: Unit) -> bool:
    """Whether the unit, or one of its models, passes the filter."""
    return any(passes(wanted, names_of(unit, each)) for each in (None, *unit.models))


def filter_in_words(wanted: str) -> str:
    """Such as "Infantry other than Character or Beast"."""
    terms = [_unnegated(term.strip()) for term in wanted.split(",") if term.strip()]
    kinds = [listed(names.split("/"), "or") for negated, names in terms if not negated and _ABILITY not in names]
    abilities = [f"with the {names}" for negated, names in terms if not negated and _ABILITY in names]
    named = " ".join((kinds or ["units"] * bool(abilities)) + abilities)
    others = [name for negated, names in terms if negated for name in names.split("/")]
    return f"{named or 'units'} other than {listed(others, 'or')}" if others else named


def is_among(weapon: Weapon, wanted: Sequence[str]) -> bool:
    """Whether it has one of these names or kinds, and none of those that follow "non-"."""
    terms = [_unnegated(term) for term in wanted]
    fitting = [negated for negated, name in terms if _is_called(weapon, name)]
    return not any(fitting) and (bool(fitting) or all(negated for negated, _ in terms))


def carries(weapons: Iterable[tuple[Weapon, float]], wanted: Sequence[str]) -> bool:
    """Whether a model with so many of each weapon has all that are `wanted`. A weapon's modes count once."""
    held = list(weapons)
    for term in wanted:
        match = _COUNTED.fullmatch(term)
        assert match
        names = [name.strip() for name in match[2].split(",")]
        counts = {(each.name, each.type): count for each, count in held if each.enabled and is_among(each, names)}
        if sum(counts.values()) < int(match[1] or 1):
            return False
    return True


def _unnegated(term: str) -> tuple[bool, str]:
    negated = term[:4].lower() == "non-"
    return negated, term[4:] if negated else term


def _is_made_of(words: tuple[str, ...], names: Names) -> bool:
    """Whether the words are some of the `names` in a row."""
    ends = {0}
    for end in range(1, len(words) + 1):
        if any(words[start:end] in names for start in ends):
            ends.add(end)
    return bool(words) and len(words) in ends


@lru_cache(maxsize=16384)
def _short_names(name: str) -> tuple[str, ...]:
    """What rules call a weapon: "Tock, the Last Hour" is Tock, and "Beak and claws" each of the two."""
    parts = re.split(r" (?:and|or) ", name)
    owned = re.fullmatch(r".+['’]s (\S+ .+)", name)
    return (
        name,
        name.partition(",")[0],
        re.sub(r"(?i) weapons?$", "", name),
        *parts,
        *(owned.groups() if owned else ()),
    )


def _is_called(weapon: Weapon, name: str) -> bool:
    joined = {"".join(plain_words(each)) for each in name.split(" and ")} if " and " in name else ()
    if "".join(plain_words(weapon.name)) in joined:
        return True
    for words in filter(None, map(plain_words, name.split("/"))):
        letters = "".join(words)
        titles = (*_short_names(weapon.name), f"{weapon.name} {weapon.mode}", weapon.type)
        if any(letters == "".join(plain_words(title)) for title in titles):
            return True
        if any(plain_words(rule)[: len(words)] == words for rule in weapon.rules):
            return True
    return False

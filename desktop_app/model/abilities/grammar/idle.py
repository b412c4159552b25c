"""Tells words that may bear on damage from those that can't."""

from desktop_app.model.abilities.grammar.cursor import lowered, pattern

# Every way that the games have of changing damage uses one of these.
_DAMAGE = (
    r"\b(?:hits?\b|wounds?\b|sav(?:es?|ing)\b|mortal|damage\b|strength|toughness|penetration|rend\b|wards?\b|health|"
    r"cover\b|crit|invulnerable|insv|feel no|stealth\b|skill|re-roll|modifiers|anti-|characteristics|"
    r"attacks? (?:characteristic|sequence|dice|rolls?|fails)|(?:additional|extra|more|number of) attacks?\b|"
    r"(?:shoot|fight|attack)s? (?:again|twice|(?:for )?a second|one additional)|(?:second|2) (?:fight|shoot) abilit|"
    r"(?:is|are) (?:automatically |immediately )?(?:slain|destroyed)|slay|"
    r"twin-linked|lance\b|precision|torrent|melta\b|"
    r"rapid fire|blast\b|cleave|[bw]s\b|ap\b|sv\b)|"
    r"\[(?!assault|pistol|hazardous|one shot|close-q|extra att)|[+-]\d ?[asdtw]\b"
)
# Uses of those words that have nothing to do with an attack's damage.
_HARMLESS = (
    r"\b(?:(?:starting|half|full)[- ]strength|hit by|(?:was|were) hit\b|"
    r"(?:lost|full|starting number of|all of its|its|their|\w+ or more|\d+|d\d|"
    r"one) wounds?(?: remaining)?(?! rolls?| char)|wounds? remaining|"
    r"re-roll (?:(?:the|that|a|any|all|one|1|failed|its|your) )*(?:(?:advance|charge|"
    r"run|casting|chanting|unbinding|battle-shock|"
    r"leadership|hazardous|hazard|desperate escape|out of action|psychic|banishment|"
    r"rally|redeploy)\b|tests?)|command re-roll|"
    r"after modifiers|ward rolls cannot be made for th|no mortal damage|without any mortal damage|"
    r"damage points?|(?:combined|total) (?:health|wounds)|"
    r"(?:move|leadership|control|range|movement) characteristics|"
    r"(?:if|when|time|after|until|while|that|before|once|unless|which|"
    r"as)\b[^,.:]{0,90}? (?:is|are) (?:slain|destroyed))"
)
# Subjects of rules that are known to leave damage alone.
_IDLE = (
    r"\b(?:move[sd]?|movement|leadership|objective control|control (?:score|characteristic)|charge|advance|fall back|"
    r"eligible|battle-shock(?:ed)?|heal|regains?|strike-(?:first|last)|fights first|lone operative|deep strike|"
    r"range characteristic|retreat|run|casting|chanting|keywords?|\d?cp|commands?|stratagems?|set up|reserves?)\b"
)
_GLOSSARY = (
    r"this ability always takes the form|(?:weapons|abilities) with \[?[a-z -]{1,30}\]? in their profile|"
    r"^some (?:[a-z]+ ){1,2}have|if every model in a unit has this ability|while a bodyguard unit contains|"
    r"^(?:in your shooting phase, )?each time an attack (?:is )?made with an? \[[a-z -]+\] weapon(?:,| results)|"
    r"^each time you gather attack dice|^while resolving attacks made with one or more \[|"
    r"^(?:this model|this unit) can be attached to|"
    r"^units containing one or more models with an? \[|are identical for all rules"
)


def may_matter(words: str) -> bool:
    low = lowered(words)
    damage = pattern(_DAMAGE)
    return bool(damage.search(low) and damage.search(pattern(_HARMLESS).sub(" ", low)))


def is_known_idle(words: str) -> bool:
    """Whether a clause that says nothing of damage is about something else, and so is no condition on what follows."""
    return bool(pattern(_IDLE).search(lowered(words)))


def is_glossary(text: str) -> bool:
    """Whether a text explains a core rule. Those reach a unit by their names, as phrases, and not by their texts."""
    return bool(pattern(_GLOSSARY).search(lowered(text[:400]).strip()))

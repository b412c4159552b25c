"""Tells words that may bear on damage from those that can't."""

from desktop_app.model.abilities.grammar.cursor import lowered, pattern

# Every way that the games have of changing damage uses one of these.
_DAMAGE = (
    r"\b(?:hits?\b|wounds?\b|sav(?:es?|ing)\b|mortal\b|damage\b|strength|toughness|penetration|rend\b|wards?\b|health|"
    r"cover\b|crit|invulnerable|insv|feel no|stealth\b(?! (?!abilit|and|against|while|until|if|for|or|when|in|"
    r"as)\w)|skill|modifiers|anti-|twin-linked|lance\b|precision|torrent|"
    r"attacks? (?:characteristic|sequence|dice|rolls?|fails)|"
    r"(?:additional|extra|(?<!or )more|number of|many) attacks?\b|"
    r"(?:shoot|fight|attack)s? (?:again|twice|(?:for )?a second|one additional)|"
    r"(?:second|[2-4]) (?:fight|shoot) abilit|"
    r"(?:shoot|fight) (?:(?:at )?that (?:enemy )?unit )?as if|has already fought|"
    r"ignore the first (?:\d )?damage|(?:weapon abilit\w+|damaged' ability) [^.]{0,70}no effect|"
    r"(?:affected by|(?<!that )ha(?:s|ve) (?:all of )?the(?: companion)?) weapon abilit|weapon abilities for|"
    r"(?:is|are) (?:improved|worsened) to|attack is allocated to an? \w+ model of your choice|"
    r"effects? of (?:the )?(?:companion|'battle damaged)|"
    r"allocate (?:more than|[^.]{0,40}to (?:the target|each target|that enemy))|can shoot with its|"
    r"use an? (?:shoot|fight) ability as if|"
    r"second enemy unit (?:also counts as|becomes|to be) (?:your|an?) [^,.]{1,40} target|"
    r"ha(?:s|ve) the companion abilit|"
    r"resolve (?:combat|shooting) attacks (?:for|made)|"
    r"(?:is|are) (?:automatically |immediately )?(?:slain|destroyed)|"
    r"slays?\b|melta\b|rapid fire|blast\b|cleave|[bw]s\b|ap\b|sv\b|the a of)|"
    r"\[(?!excl|assault|pistol|hazardous|one shot|close-q|extra att)|[+-]\d ?[asdtw]\b"
)
# Uses of those words that have nothing to do with an attack's damage.
_HARMLESS = (
    r"\b(?:(?:starting|half|full)[- ]strength|hit by|(?:was|were) hit\b|wounds? remaining|after modifiers|"
    r"mortal wounds are psychic|(?:that|which) ha(?:s|ve) an? (?:health|wounds)|"
    r"mortal wounds [^,.]{0,40} are allocated as if[^.]*|cumulative with[^.]*|of strength|"
    r"(?:lost|full|starting number of|all of its|its|their|\w+ or more|\d+|d\d|one) wounds?(?! rolls?| char)|"
    r"(?:regains?|heals?|reanimates?) [^,.]{0,20}wounds?|how many wounds are|wounds (?:were lost|healed)|"
    r"perform an? precision|with blast weapons|modifiers to (?:that|the) test|"
    r"terrain abilities: [^.]*|battle wounds?|cannot (?:fight|shoot) again|"
    r"where x is [^,.]{0,40}health|do not inflict [^,.]{0,20}damage|"
    r"ward rolls cannot be made for th(?:ose|at) damage|(?:no|without any) mortal damage|"
    r"(?<!the first )damage (?:points?|sequence)|(?:combined|total|lower|higher|with an?|"
    r"(?:equal to|than|exceeds) (?:its|that \w+'s|the \w+'s)) (?:health|wounds)|"
    r"modifiers to (?:(?:the|its|their|this \w+'s|that \w+'s) )?(?:move|leadership|"
    r"advance|charge|run|objective|control|casting)|"
    r"deadly demise[^,.]{0,60}mortal wounds|mortal wounds are "
    r"(?:automatically )?inflicted|penalty to (?:its |their |the )?hit rolls? for "
    r"(?:being within|making ranged attacks while|firing at)|"
    r"(?:if|when|time|after|until|while|that|before|once|unless|which|"
    r"as)\b[^,.:]{0,90}? (?:is|are) (?:slain|destroyed))"
)
# Subjects of rules that are known to leave damage alone.
_IDLE = (
    r"\b(?:move[sd]?|movement|leadership|objective control|control (?:score|characteristic)|charge|advance|fall back|"
    r"eligible|battle-shock(?:ed)?|heal|regains?|strike-(?:first|last)|fights first|lone operative|deep strike|"
    r"range characteristic|retreat|run|casting|chanting|keywords?|\d?cp|commands?|"
    r"stratagems?|set up|reserves?|power level)\b"
)
_GRANT = (
    r"(?<!that )(?<!which )(?<!already )(?<!if they )(?<!not )\b(?:ha(?:s|ve)|gains?) (?:the |"
    r"an? )?(?:\[(?!assault|pistol|haz|one shot)|feel no|\d\+ inv|crit \(|ward \(|stealth ab|benefit of cover)|"
    r"\b(?:add|subtract) \d (?:to|from) (?:the )?(?:hit|wound|attacks|damage|rend|"
    r"save)|re-roll (?:the |an? )?(?:hit|wound)|amount of mortal damage inflicted on (?:that|the) enemy"
)
_THIS = r"this (?:ability|rule|effect|bonus|enhancement)"
_LIMITS = (
    rf"(?:^this|\b{_THIS}) (?:only|does not(?! stack)|has no|can only|is (?:only|limited|not active)|lasts)\b|"
    rf"(?:^it|^this|\b{_THIS}) cannot be used|^ignore this|^to use this|^the following appl\w+ (?:only|while|if).*\.$|"
    rf"\b(?:can only|cannot) (?:use this|do so)|\bonly (?:applies|affects)|"
    rf"\bnot (?:benefit from|affected by) {_THIS}|\bare not affected\.?$"
)
_TAKES_BACK = (
    rf"\b(?:loses?|no longer ha(?:s|ve)) (?:it|them|{_THIS}|these abilities|that ability)\b|"
    rf"\b{_THIS} (?:is lost|ends|ceases|no longer)\b"
)
_GLOSSARY = (
    r"this ability (?:always )?takes the form|(?:weapons|abilities) with \[?[a-z +-]{1,30}\]? in their profile|"
    r"^some weapons and abilities|^each time a unit containing one or more models with "
    r"an? \[|^in step 1 of the damage sequence|"
    r"^some (?:[a-z]+ ){1,2}have|if every model in a unit has this ability|while a bodyguard unit contains|"
    r"^(?:in your shooting phase, )?each time an attack (?:is )?made with an? \[[a-z -]+\] weapon(?:,| results)|"
    r"^each time you gather attack dice|^while resolving attacks made with one or more \[|are identical for all rules|"
    r"^(?:this model|this unit) can be attached to|^units containing one or more models with an? \[|"
    r"^(?:if an attack|unless otherwise specified, attacks|each attack|add 1 to this weapon's|"
    r"if the target has)[^.]{0,12} (?:made (?:with|by) this weapon (?:scores|are)|rend|damage)"
)
# Words that English rules can hardly do without, and that other languages lack.
_ENGLISH = (
    r"(?<![^\s(])(?:the|this|that|and|or|with|each|every|any|from|can|cannot|not|you|your|its?|they|their|are|ha(?:s|ve)|"
    r"be|by|of|if|is|when|while|only|through|into|units?|models|weapons?|rolls?|attacks?|moves?)(?![^\s.,:;)'])"
)


def is_foreign(text: str) -> bool:
    """Whether a text is prose in another language. A list of names or of characteristics is in none."""
    if pattern(_ENGLISH).search(lowered(text)):
        return False
    words = [word for word in text.split() if word.isalpha()]
    return sum(map(str.islower, words)) >= 4 or sum(each.isalpha() and each > "\u036f" for each in text) >= 4


def may_matter(words: str) -> bool:
    low = lowered(words)
    damage = pattern(_DAMAGE)
    return bool(damage.search(low) and damage.search(pattern(_HARMLESS).sub(" ", low)))


def is_known_idle(words: str) -> bool:
    """Whether a clause that says nothing of damage is about something else, and so is no condition on what follows."""
    return bool(pattern(_IDLE).search(lowered(words)))


def hides_a_grant(words: str) -> bool:
    """Whether words that were passed over as a condition have run on into a clause that grants something."""
    return bool(pattern(_GRANT).search(lowered(words)))


def is_glossary(text: str) -> bool:
    """Whether a text explains a core rule. Those reach a unit by their names, as phrases, and not by their texts."""
    return bool(pattern(_GLOSSARY).search(lowered(text[:400]).strip()))


def is_restriction(sentence: str) -> bool:
    """ "Clockwork models only." says who may take the thing, which the list has already settled."""
    return bool(pattern(r"(?:(?! ha[sv]| add | improve )[^.:]){1,200} only(?: \([^()]*\))?[.:]?$").match(sentence))


def limits(sentence: str) -> bool:
    """Whether a sentence says that what came before it doesn't always hold."""
    return bool(pattern(_LIMITS).search(lowered(sentence)))


def takes_back(sentence: str) -> bool:
    return bool(pattern(_TAKES_BACK).search(lowered(sentence)))


def narrows_the_attacks(words: str) -> bool:
    """ "Melee attacks only", as an afterthought."""
    return bool(pattern(r"(?:[\w-]+ ){1,3}attacks only\.?").fullmatch(lowered(words)))


def is_remark(aside: str) -> bool:
    """Whether words in brackets only explain the rule that they stand in."""
    return bool(
        pattern(r"^(?:note|i\.e|for example|this (?:means|is|includes)|so |treat them)|cumulative").search(
            lowered(aside)
        )
    )


def changes_a_die(words: str) -> bool:
    """For a clause that comes after the mention of a roll in the attack sequence."""
    return bool(
        pattern(
            r"\b(?:change|treat|re-roll|replace|substitute|ignore|counts? as|fails|automatically|no roll)\b"
        ).search(lowered(words))
    )


def harms_own_side(words: str, side: str | None) -> bool:
    low = lowered(words)
    if (
        pattern(r"\b(?:is|are) (?:slain|destroyed)").search(low)
        and "enemy" not in low
        and (side != "enemy" or low.startswith("it is s"))
    ):
        return True
    return side not in (None, "enemy") and bool(
        pattern(r"automatically (?:slain|destroyed)|suffers? .*mortal").search(low)
    )

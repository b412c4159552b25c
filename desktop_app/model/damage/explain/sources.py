"""Names, beside each step, the rules that abilities gave it."""

from collections.abc import Iterable, Sequence

from desktop_app.model.damage.explain.formulas import Step
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.phrase import Phrase

# By a step's label: the phrases that bear on it, where its own reason gives only their result.
# fmt: off
_BEARING: dict[str, tuple[Phrase, ...]] = {
    "Attacks": (v.ATTACKS, v.REROLL_ATTACKS, v.BLAST, v.RAPID_FIRE, v.CHAMPION),
    "Chance to hit": (
        v.SKILL, v.TORRENT, v.OVERWATCH_HITS, v.IGNORE_HIT_MODIFIERS, v.REROLL_HITS, v.REROLL_HIT_ONES,
        v.REROLL_PLAIN_HITS, v.REROLL_ONE_HIT, v.REROLL_ONE_HIT_OR_WOUND, v.CRITICAL_HITS, v.CONVERSION,
        v.INDIRECT_FIRE, v.TO_BE_HIT, v.STEALTH, v.NO_CRITICAL_HITS,
    ),
    "Chance to wound": (
        v.STRENGTH, v.AUTOMATIC_WOUNDS, v.REROLL_WOUNDS, v.REROLL_WOUND_ONES, v.REROLL_PLAIN_WOUNDS,
        v.REROLL_ONE_WOUND, v.CRITICAL_WOUNDS, v.TO_BE_WOUNDED,
    ),
    "Chance to save": (
        v.AP, v.SET_AP, v.AP_TAKEN, v.COVER, v.IGNORES_COVER, v.INVULNERABLE, v.REROLL_SAVES, v.REROLL_SAVE_ONES,
        v.PRECISION,
    ),
    "Unsaved wounds": (v.BLANK_FIRST_FAILED_SAVE,),
    "Ignored by": (v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.FEEL_NO_PSYCHIC_PAIN),
}
# fmt: on


def with_sources(steps: Iterable[Step], in_force: Sequence[Active]) -> tuple[Step, ...]:
    """`in_force` are the rules of the attack and of the target's models."""

    def sourced(step: Step) -> Step:
        phrases = _BEARING.get("Ignored by" if step.label.startswith("Ignored by") else step.label, ())
        texts = dict.fromkeys(rule.text for rules in in_force for phrase in phrases for rule in rules.get(phrase, ()))
        unnamed = ", ".join(text for text in texts if text.endswith("]") and text not in step.why)
        return step._replace(why=f"{step.why}. With {unnamed}" if step.why else f"With {unnamed}") if unnamed else step

    return tuple(map(sourced, steps))

"""Readings in a line of text, so that a test can say what it expects. All the texts in these tests are invented."""

from desktop_app.model.abilities.reader import read_ability

NAME = "Knack"


def read(text, game="40k-11", kind="datasheet"):
    return read_ability(game, kind, NAME, text)


def brief(effect):
    """Such as "+1 to hit > friends (Walker) with Pincer if charged [Knack]"."""
    if effect.mortal:
        each = " per model" * effect.per_model + " per target model" * effect.per_target_model
        parts = [effect.mortal + each, effect.phase, effect.against and f"({effect.against})"]
    else:
        parts = [f"{effect.rule} > {effect.to}", effect.only and f"({effect.only})"]
    conditions = [*effect.needs, *(f"carrying {item}" for item in effect.carrying)]
    conditions += [f"by {effect.led_by}"] if effect.led_by else []
    parts += [
        effect.weapons and f"with {' | '.join(effect.weapons)}",
        conditions and f"if {', '.join(conditions)}",
        effect.switch and f"[{effect.switch}]",
    ]
    return " ".join(filter(None, parts))


def effects(text, game="40k-11", kind="datasheet"):
    reading = read(text, game, kind)
    assert reading.status == "read", reading
    return "; ".join(map(brief, reading.effects))

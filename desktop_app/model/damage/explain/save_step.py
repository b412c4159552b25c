"""The step that gives a pool's chance to be saved."""

from desktop_app.model.basics.wording import listed
from desktop_app.model.damage.core.volley import NEVER, failed_saves
from desktop_app.model.damage.explain.formulas import Step, Way, amount, face, one_of, ratio
from desktop_app.model.damage.explain.ledger import Account
from desktop_app.model.damage.matchup import Weapon
from desktop_app.model.damage.volleys import Defence, VolleyMaker
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games.game import Setting


def save_step(account: Account, taken: float) -> Step:
    """`taken` saves are rolled. If they aren't all alike, the chance is the share of them that pass."""
    maker, entry = account.assault.maker, account.pool[0]
    owners: dict[tuple[Way, bool], dict[str, None]] = {}
    for meeting in account.meetings:
        setting = maker.setting(entry, meeting.sight)
        for piercing in (False, True) if meeting.volley.critical == "piercing" else (False,):
            for defence in maker.defences:
                way = _way(maker, entry.weapon, setting, defence, piercing)
                owners.setdefault((way, piercing), {})[_name(account, defence)] = None
    ways = [way for way, _ in owners]
    if len({way.formula for way in ways}) == 1:
        why = "; ".join(dict.fromkeys(way.why for way in ways))
        return Step("Chance to save", ways[0].chance, ways[0].formula, ways[0].roll, why, is_chance=True)

    kinds = []
    for (way, piercing), names in owners.items():
        whose = f" for {listed(list(names))}" if len(names) < len(maker.defences) else ""
        kinds.append(f"{way.roll}{whose}{' against critical wounds' * piercing} ({way.why})")
    order = ", lowest dice first" if maker.game.sorts_saves and len(maker.defences) > 1 else ""
    why = f"On average, as the wounds fall{order}: {'; '.join(kinds)}"
    saved = max(taken - account.toll.failed_saves, 0.0)
    rolls = one_of(sorted(way.roll for way in ways))
    return Step("Chance to save", ratio(saved, taken), f"{amount(saved)} ÷ {amount(taken)}", rolls, why, is_chance=True)


def _name(account: Account, defence: Defence) -> str:
    models = account.assault.fight.matchup.target.models
    return defence.model.name or f"model {models.index(defence.model) + 1}"


def _way(maker: VolleyMaker, weapon: Weapon, setting: Setting, defence: Defence, piercing: bool) -> Way:
    rules = defence.rules
    armour, invulnerable = maker.saves(weapon, setting, defence, piercing)
    penetration = maker.penetration(weapon, setting, defence, piercing)
    save = defence.save
    reasons = [rule.text for rule in rules.get(v.SET_SAVE, ()) if rule.number == save][:1]
    reasons = reasons or [f"Save {save}+" if save < NEVER else "No Save"]
    if v.IGNORE_SAVE_MODIFIERS in rules:
        reasons.append(rules[v.IGNORE_SAVE_MODIFIERS][0].text)
    else:
        if penetration:
            reasons.append(maker.game.penetration.format(penetration))
        bonus = rules.total(v.TO_SAVE)
        reasons += [text for _, text in rules.modifiers(v.TO_SAVE)]
        if beyond := maker.game.save_modifier(bonus, penetration, save, setting) - (bonus - penetration):
            reasons.append("+1 to save from cover" if beyond > 0 else "held to +1")
    if invulnerable < armour:
        reasons.append(f"so invulnerable {invulnerable}+")
    lowest = min(armour, invulnerable)
    formula = f"{NEVER - lowest}/6"
    if rerolls := min(defence.rerolled, lowest - 1) * (lowest < NEVER):
        reasons.append("re-rolling failures" if v.REROLL_SAVES in rules else "re-rolling 1s")
        formula += f" + {rerolls}/6 × {formula}"
    return Way(face(lowest), ", ".join(reasons), formula, (36 - failed_saves(lowest, rerolls)) / 36)

"""A made-up game and a made-up rule, each declared in one place, reach the whole app."""

import json

import pytest
from PySide6.QtWidgets import QCheckBox

import desktop_app as oddsmith
from desktop_app.cli import main
from desktop_app.model.rules import phrases
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import CONDITIONS, GAMES, Condition, Game, register
from desktop_app.model.rules.games.game import BOTH
from desktop_app.model.rules.phrase import PHRASES, Phrase
from desktop_app.ui.widgets.rule_picker import suggestions
from tests.ui.driving import add_rule, click, panel, pick, type_into
from tests.ui.test_compare import add_profile, idle_reason, mean, type_stats


class Skirmish(Game):
    key = "skirmish"
    name = "Skirmish, 1st edition"
    short_name = "Skirmish"
    family = "skirmish"
    an_ability = "a Skirmish ability"
    weapon_fields = {"attacks": "Dice", "skill": "Aim", "wound": "Harm", "ap": "Pierce", "damage": "Damage"}  # noqa: RUF012
    model_fields = {"save": "Armour", "wounds": "Life"}  # noqa: RUF012
    conditions = (Condition("fog", "Fog", "-1 to hit.", BOTH, "there is no fog"),)
    words = {"AP": "Pierce"}  # noqa: RUF012
    generic_profiles = "aos"
    system_id = "skirmish-system"
    catalogue_address = "https://example.org/skirmish"
    list_signs = "^skirmish warband"

    def adjust_aim(self, aim, setting):
        if "fog" in setting.conditions:
            aim.roll.append((-1, "-1 to hit from fog"))


@pytest.fixture(autouse=True)
def declared():
    """The app declares everything at import; here the parser must also forget what it has already seen."""
    known, conditions = len(PHRASES), len(CONDITIONS)
    register(Skirmish())
    Phrase(v.MODIFIERS, "Prowler", "+1 to wound in fog.", v.TO_WOUND, needs="fog", buffs=True)
    phrases._spellings.cache_clear()
    yield
    del GAMES["skirmish"], PHRASES[known:], CONDITIONS[conditions:]
    phrases._spellings.cache_clear()
    phrases.parse_rule.cache_clear()


def matchup(*rules, situation=("fog",), game="skirmish"):
    """In fog, twelve attacks hit on 4+ and wound on 4+."""
    weapon = {"attacks": 12, "skill": 3, "wound": 4, "rules": rules}
    return {"game": game, "situation": situation, "attacker": {"weapons": [weapon]}, "target": {"models": [{}]}}


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, content, *flags):
        path = tmp_path / "input.txt"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        assert main([name, str(path), "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_calc(command):
    fights = [matchup(), matchup("Prowler"), matchup("prowler", situation=[])]
    assert [each["mean_damage"] for each in command("calc", fights)] == pytest.approx([3, 4, 4])


def test_the_advisor_offers_the_rule_and_speaks_the_games_words(command):
    buffs = command("advise", matchup(), "--goal", "damage")["buffs"]
    assert (buffs["Prowler"], buffs["+1 Pierce"]) == pytest.approx((4, 3))
    assert "Lethal Hits" not in buffs


def test_the_matrix(command, tmp_path):
    unit = matchup()["attacker"] | {"name": "Band", "models": [{"save": 7, "wounds": 99}]}
    flags = (str(tmp_path / "input.txt"), "--situation", "fog", "--rule", "Prowler")
    assert command("matrix", {"game": "skirmish", "units": [unit]}, *flags)["mean_damage"] == [[pytest.approx(4)]]


def test_a_list_of_the_game_is_known_by_its_signs(command):
    imported = command("import", "Skirmish warband\n\nProwlers (90 points)\n  • 5x Prowler\n")
    assert imported["game"] == "skirmish"
    assert "https://example.org/skirmish" in " ".join(imported["warnings"])


def test_the_editors_and_the_idle_notes(window):
    window.commands["New"].trigger()
    pick(window.game, Skirmish.name)
    type_stats(window, panel(window, "Target").cards[0], count="99", save="", wounds="1")
    card = add_profile(window, "Band", count="12", attacks="1", skill="3+", wound="4+")
    assert not card.stats.fields["strength"].isVisible()
    assert "Prowler" in [each.text for each in suggestions("prow", "skirmish", "weapon")]
    add_rule(card.chips, "prow")
    assert mean(window) == pytest.approx(4)
    assert idle_reason(window, card.chips.chips[0]) == "there is no fog"

    fog = next(box for box in window.findChildren(QCheckBox) if box.text() == "Fog" and box.isVisible())
    click(fog)
    type_into(card.stats.fields["count"], "18")
    assert mean(window) == pytest.approx(6)
    assert not idle_reason(window, card.chips.chips[0])


@pytest.mark.parametrize(
    ("does", "amount", "same_as"),
    [
        (v.TO_HIT, -1, "-1 to hit"),
        (v.ATTACKS, 2, "+2 Attacks"),
        (v.DAMAGE, 2, "+2 Damage"),
        (v.REROLL_HITS, 1, "Re-roll hits"),
        (v.REROLL_ONE_WOUND, 1, "Re-roll one wound"),
        (v.CRITICAL_WOUNDS, 2, "Critical wounds on 2+"),
        (v.SUSTAINED_HITS, 2, "Sustained Hits 2"),
    ],
)
@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_one_entry_makes_a_rule_of_any_known_kind(game, does, amount, same_as):
    name = f"Knack {PHRASES.index(does)}"  # Loadouts are cached by their text.
    Phrase(v.MODIFIERS, name, "Made up.", does, amount=amount, needs="stationary")

    def damage(rules, *situation):
        fight = matchup(situation=situation, game=game)
        fight["attacker"]["rules"] = rules
        return oddsmith.evaluate(fight).damage

    assert damage([name, name], "stationary") == pytest.approx(damage([same_as]))
    assert damage([name]) == pytest.approx(damage([])) != damage([same_as])


def test_a_phrase_that_the_engine_would_misread_is_refused():
    with pytest.raises(ValueError, match="may hold dice"):
        Phrase(v.MODIFIERS, "Flurry X", "Made up.", v.ATTACKS)
    with pytest.raises(ValueError, match="each weapon's range"):
        Phrase(v.DEFENCES, "Skittish", "Made up.", v.TO_SAVE, needs="long range")

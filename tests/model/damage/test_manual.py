"""The manual's page of rules keeps up with the engine."""

from dataclasses import fields
from pathlib import Path

from desktop_app.model.rules import limits
from desktop_app.model.rules.games import CONDITIONS, GAMES
from desktop_app.model.rules.phrase import PHRASES
from desktop_app.model.rules.situation import Choices

PAGE = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_names_every_game_situation_phrase_and_choice():
    names = [*GAMES, *CONDITIONS, *(phrase.spelling for phrase in PHRASES), *(field.name for field in fields(Choices))]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_states_the_limits():
    assert f"| {limits.MOST_ATTACKS:,} |" in PAGE
    assert f"| {limits.MOST_MODELS:,}; {limits.MOST_KINDS}; {limits.MOST_WOUNDS:,} |" in PAGE
    assert f"{limits.MOST_WORK // 10**9} billion steps" in PAGE

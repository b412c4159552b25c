"""The editions, one to a file."""

from desktop_app.model.damage.games import sigmar_4, warhammer_10, warhammer_11
from desktop_app.model.damage.games.game import Condition, Game

__all__ = ["CONDITIONS", "GAMES", "Condition", "Game"]

GAMES: dict[str, Game] = {game.key: game for game in (warhammer_11.GAME, warhammer_10.GAME, sigmar_4.GAME)}
# Every condition that some game knows.
CONDITIONS = tuple(dict.fromkeys(condition.key for game in GAMES.values() for condition in game.conditions))

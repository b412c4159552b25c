"""The editions, one to a file."""

from desktop_app.model.rules.games.game import Condition, Game
from desktop_app.model.rules.games.sigmar_4 import Sigmar4
from desktop_app.model.rules.games.warhammer_10 import Warhammer10
from desktop_app.model.rules.games.warhammer_11 import Warhammer11

__all__ = ["CONDITIONS", "GAMES", "Condition", "Game"]

GAMES: dict[str, Game] = {game.key: game for game in (Warhammer11(), Warhammer10(), Sigmar4())}
# Every condition that some game knows.
CONDITIONS = tuple(dict.fromkeys(condition.key for game in GAMES.values() for condition in game.conditions))

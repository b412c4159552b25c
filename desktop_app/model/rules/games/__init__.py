"""The games, one edition to a file."""

from desktop_app.model.rules.games.game import Condition, Game
from desktop_app.model.rules.games.sigmar_4 import Sigmar4
from desktop_app.model.rules.games.warhammer_10 import Warhammer10
from desktop_app.model.rules.games.warhammer_11 import Warhammer11

__all__ = ["CONDITIONS", "DEFAULT_GAME", "GAMES", "Condition", "Game", "register"]

GAMES: dict[str, Game] = {}
CONDITIONS: list[str] = []  # Every condition that some game knows.
DEFAULT_GAME = Warhammer11.key


def register(*games: Game) -> None:
    for game in games:
        GAMES[game.key] = game
        CONDITIONS.extend(condition.key for condition in game.conditions if condition.key not in CONDITIONS)


register(Warhammer11(), Warhammer10(), Sigmar4())

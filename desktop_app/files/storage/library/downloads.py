"""The data that can be downloaded for each game, and how old the library's copy is."""

import os
from datetime import date
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from desktop_app.model.army.stratagems import CREDIT
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.games.game import Published

MIRROR = "ODDSMITH_MIRROR"  # With this in the environment, https://HOST/PATH is asked for as MIRROR/HOST/PATH.
Content = Literal["catalogues", "stratagems"]


class Download(NamedTuple):
    game: str
    kind: Content

    @property
    def published(self) -> Published | None:
        game = GAMES[self.game]
        return game.catalogue_download if self.kind == "catalogues" else game.stratagem_download

    @property
    def address(self) -> str:
        assert self.published
        address, mirror = self.published.address, os.environ.get(MIRROR)
        return f"{mirror.rstrip('/')}/{address.removeprefix('https://')}" if mirror else address

    @property
    def title(self) -> str:
        return f"{self.kind} for {GAMES[self.game].name}"

    @property
    def origin(self) -> str:
        """Such as "about 4 MB from example.org, kept by the BSData community"."""
        assert self.published
        credit = CREDIT if self.kind == "stratagems" else "kept by the BSData community"
        return f"about {self.published.megabytes:g} MB from {urlsplit(self.address).hostname}, {credit}"

    @property
    def file_name(self) -> str:
        return f"{self.kind}-{self.game}.{'zip' if self.kind == 'catalogues' else 'csv'}"


def downloads_of(*games: str) -> list[Download]:
    every = (each for game in games for each in (Download(game, "catalogues"), Download(game, "stratagems")))
    return [each for each in every if each.published]


def today() -> str:
    return date.today().isoformat()


def stored_day(fields: dict[str, object]) -> str:
    """When a library file's data was obtained, as 2026-01-31. Empty if it doesn't say."""
    try:
        return date.fromisoformat(str(fields.get("obtained"))).isoformat()
    except ValueError:
        return ""


def age(day: str) -> str:
    """Such as "3 days old"."""
    if not day:
        return "of unknown age"
    days = (date.today() - date.fromisoformat(day)).days
    if days < 1:
        return "from today"
    return f"{counted(days, 'day') if days < 61 else counted(round(days / 30.44), 'month')} old"

"""What an import gives."""

from dataclasses import dataclass
from typing import Literal

from desktop_app.files.importing.assembly.datasheets import Datasheet
from desktop_app.model.army.leaders import attach_leader, with_leaders
from desktop_app.model.army.stratagems import Stratagem
from desktop_app.model.army.units import Ability, Unit

Kind = Literal["roster", "list", "catalogues", "spreadsheet", "json", "stratagems"]
# The key in `picks` that sets the game of a list or a spreadsheet. Its answer holds for that one file only.
GAME_PICK = "game"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that was not understood, or was assumed. `text` does not repeat the unit's name."""

    text: str
    unit: int | None = None  # A position in `Imported.units`.


@dataclass(frozen=True, slots=True)
class Question:
    """A name that matches nothing, or several things. Answer by importing again with `picks={key: suggestion}`."""

    key: str  # The same for the same name in a later version of the list, so answers can be remembered.
    text: str  # The question, as the user reads it. It is among the warnings too.
    name: str  # As the file has it.
    suggestions: tuple[str, ...] = ()  # Best first, fit to show.
    unit: int | None = None


@dataclass(frozen=True, slots=True)
class Imported:
    kind: Kind
    game: str
    name: str
    units: tuple[Unit, ...]  # In the file's order; from catalogues, faction by faction.
    warnings: tuple[Notice, ...] = ()
    questions: tuple[Question, ...] = ()
    faction: str = ""  # Of a roster or list, if it names one.
    datasheets: tuple[Datasheet, ...] = ()  # From catalogues: one for each of `units`.
    needs_catalogues: bool = False  # The file holds only names, and none of its game's catalogues were given.
    # Positions of (leader, led): `Unit.leads` can't tell namesakes apart.
    attachments: tuple[tuple[int, int], ...] = ()
    detachments: tuple[str, ...] = ()  # Or, in Age of Sigmar, its battle formation.
    abilities: tuple[Ability, ...] = ()  # Those that belong to the army as a whole.
    stratagems: tuple[Stratagem, ...] = ()  # From a file of them, which has no units.

    @property
    def is_army(self) -> bool:
        """Whether its units fight together, so that one's abilities may reach another."""
        return self.kind in ("roster", "list") or bool(self.abilities or self.detachments)

    def on_the_table(self) -> tuple[Unit, ...]:
        """The units with their leaders attached."""
        if not self.attachments:
            return with_leaders(self.units)
        joined, went_to = dict(enumerate(self.units)), dict[int, int]()
        for leader, led in self.attachments:
            while led in went_to:
                led = went_to[led]
            if leader in joined and leader != led and joined[leader].models and joined[led].models:
                joined[led], went_to[leader] = attach_leader(joined[led], joined.pop(leader)), led
        return tuple(joined.values())

    def describe(self, notice: Notice) -> str:
        """A warning with its unit's name in front."""
        return notice.text if notice.unit is None else f"{self.units[notice.unit].name}: {notice.text}"


MOST_UNITS = 2000

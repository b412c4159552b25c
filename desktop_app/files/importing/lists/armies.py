"""Collects an army's units as they are read, with what the user should know about each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Catalogues
from desktop_app.files.importing.assembly.results import GAME_PICK, MOST_UNITS, Imported, Kind, Notice, Question
from desktop_app.files.importing.lists.army_choices import ArmyChoices
from desktop_app.files.importing.lists.items import ListedUnit, everything_in
from desktop_app.files.importing.lists.naming.lookup import Lookup
from desktop_app.files.importing.lists.outfitting import Outfitter, bare_unit
from desktop_app.files.importing.lists.runs import Vocabulary, models_and_gear
from desktop_app.files.importing.lists.wargear import NONE_OF_THESE, NOT_A_WEAPON
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.sequences import apportioned
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES


class ArmyBuilder:
    def __init__(self, game: str, catalogues: Catalogues, picks: Mapping[str, str]) -> None:
        self.game = game
        self.lookup = Lookup(catalogues, game, picks)
        self.choices = ArmyChoices(self.lookup)
        self.units: list[Unit] = []
        self._catalogues = catalogues
        self._warnings: list[Notice] = []
        self._questions: list[Question] = []
        self._lacks_profiles = False

    def warn(self, text: str) -> None:
        self._warnings.append(Notice(text))

    def ask_game(self, text: str, others: tuple[str, ...]) -> None:
        self.warn(text)
        self._questions.append(Question(GAME_PICK, text, self.game, (self.game, *others)))

    def add(self, unit: Unit, warnings: Iterable[str] = (), questions: Iterable[Question] = ()) -> None:
        checkpoint()
        position = len(self.units)
        if position >= MOST_UNITS:
            raise InputError(f"There are more than the limit of {MOST_UNITS:,} units.")
        self.units.append(unit)
        asked = [replace(question, unit=position) for question in dict.fromkeys(questions)]
        self._questions += asked
        texts = (*(_with_suggestions(question) for question in asked), *warnings)
        self._warnings += [Notice(text, position) for text in dict.fromkeys(texts)]

    def add_listed(self, unit: ListedUnit) -> None:
        """Add a unit that has only names, with its profiles from the catalogues."""
        if not self.lookup.datasheets:
            self._lacks_profiles = True
            self.add(bare_unit(unit, self.game), ["It has no profiles until its game's catalogues are imported."])
            return
        key = f"unit: {self.game}: {names.key(unit.name)}"
        # A setting such as "Allegiance: Fire" may be part of the datasheet's name.
        fuller = (f"{item.name.rpartition(': ')[2]} {unit.name}" for item in unit.items if item.kind == "setting")
        name = next(filter(self.lookup.has, (unit.name, *fuller)), unit.name)
        datasheet, suggestions, doubt, is_foreign = self.lookup.unit(name, key, _named_under(unit), unit.points)
        if datasheet is None:
            text = f"{doubt or 'No datasheet has this name.'} It has no profiles until you choose one."
            self.add(bare_unit(unit, self.game), (), [Question(key, text, unit.name, suggestions)])
        else:
            found = Outfitter(unit, datasheet, self.lookup).outfit(self.choices)
            asked = (
                [Question(key, doubt, unit.name, suggestions)] if doubt and not (is_foreign and unit.of_renown) else []
            )
            self.add(found.unit, found.warnings, asked + found.questions)

    def share_points(self, positions: Sequence[int], points: float) -> None:
        """Divide one price among several units, in step with what each would cost alone."""
        shares = apportioned(round(points), [round(self.units[at].points or 0) for at in positions])
        for at, share in zip(positions, shares, strict=True):
            self.units[at] = replace(self.units[at], points=share)

    def result(self, kind: Kind, name: str, faction: str, attachments: Iterable[tuple[int, int]]) -> Imported:
        attachments = tuple(attachments)
        for leader, led in attachments:
            self.units[leader] = replace(self.units[leader], leads=self.units[led].name)
        if self._lacks_profiles:
            self._warnings.insert(0, Notice(self._where_to_get_catalogues(kind)))
        return Imported(
            kind,
            self.game,
            name or faction,
            tuple(self.units),
            (*self._warnings, *map(Notice, self.choices.warnings)),
            (*self._questions, *self.choices.questions),
            faction,
            needs_catalogues=self._lacks_profiles,
            attachments=attachments,
            detachments=self.choices.detachments,
            abilities=self.choices.abilities,
        )

    def _where_to_get_catalogues(self, kind: Kind) -> str:
        others = sorted({GAMES[each.game].name for each in self._catalogues.datasheets if each.game in GAMES})
        return (
            f"This {kind} holds names but no profiles, so it needs the catalogues for {GAMES[self.game].name}"
            f"{f', not those for {listed(others)}' if others else ''}. Get them with "
            f'"oddsmith download {self.game}", or from {GAMES[self.game].catalogue_address} (Code > Download ZIP), '
            "and import that zip or give it as --library."
        )


def _named_under(unit: ListedUnit) -> Iterator[str]:
    """Its models and wargear. They are worked out only if its own name leaves a doubt."""
    models, loose = models_and_gear(unit.items, Vocabulary())
    yield from (each.name for each in everything_in([*models, *loose]) if each.name and each.kind != "enhancement")


def _with_suggestions(question: Question) -> str:
    nearest = [each for each in question.suggestions[:3] if each not in (NOT_A_WEAPON, NONE_OF_THESE)]
    if "taken" in question.text or not nearest:
        return question.text
    return f"{question.text} Nearest: {listed(nearest, 'or')}."

"""What each unit of an army deals and takes, and what its abilities are worth."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from desktop_app.model.advice.abilities import BestSwitches, Worth, best_switches, result_of, worths
from desktop_app.model.advice.matrix.sides import is_armed, situations_in
from desktop_app.model.army.applying.accounts import Account, accounts_of
from desktop_app.model.army.applying.standings import Stance
from desktop_app.model.army.applying.switches import Switch, switches_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules.situation import Phase, Situation

Task = Literal["shoots", "fights", "takes"]
TASKS: tuple[Task, ...] = ("shoots", "fights", "takes")
_PHASES: tuple[Phase, ...] = ("shooting", "melee")
_ABOUT_ABILITIES = ": abilities not "


class Trial(NamedTuple):
    """What every unit is measured against."""

    game: str
    target: Unit
    incoming: Unit
    situation: Situation  # Of the army's own attacks. Those that come in share only its distance.

    def scenario(self, unit: Unit, task: Task) -> Scenario | None:
        """None if the unit has no weapon for the phase, or no models to be attacked."""
        if task == "takes":
            attacks = tuple(Attack(self.incoming, each) for each in self._incoming_situations)
            return Scenario(attacks, unit, self.game) if attacks and can_be_attacked(unit) else None
        situation = self._own_situations[TASKS.index(task)]
        return Scenario((Attack(unit, situation),), self.target, self.game) if is_armed(unit, situation.phase) else None

    def is_about_an_enemy(self, note: str) -> bool:
        return note.startswith((f"{self.target.name}:", f"{self.incoming.name}:"))

    @property
    def stances(self) -> tuple[Stance, ...]:
        """A defence against either phase is worth telling, whichever comes in."""
        defending = (Stance(False, (each,)) for each in self._plain_situations)
        return (*(Stance(True, (each,)) for each in self._own_situations), *defending)

    @property
    def _own_situations(self) -> tuple[Situation, ...]:
        return situations_in(_PHASES, self.situation, self.game)

    @property
    def _plain_situations(self) -> tuple[Situation, ...]:
        return situations_in(_PHASES, Situation(distance=self.situation.distance), self.game)

    @property
    def _incoming_situations(self) -> list[Situation]:
        return [each for each in self._plain_situations if is_armed(self.incoming, each.phase)]


class Sketch(NamedTuple):
    """What is quick to work out for a unit."""

    accounts: tuple[Account, ...]
    damage: Mapping[Task, float]  # Without the tasks that it can't do.
    problems: Mapping[Task, str]
    notes: tuple[str, ...]  # On what else is not applied, such as a weapon's unknown rule.


class Study(NamedTuple):
    """What takes longer."""

    best: Mapping[Task, BestSwitches]
    worths: Mapping[Task, Mapping[int, Worth]]  # By the ability's position.


class Appraisal:
    """Starts empty. One thread may read it while `fill` runs on another: each part is written once."""

    def __init__(self, units: Iterable[Unit], trial: Trial) -> None:
        self.units, self.trial = tuple(units), trial
        self.switches: list[Switch] | None = None
        self.sketches: dict[int, Sketch] = {}  # By the unit's position.
        self.studies: dict[int, Study] = {}

    @property
    def common_notes(self) -> list[str]:
        """Those about the target and the incoming attack."""
        notes = (note for sketch in list(self.sketches.values()) for note in sketch.notes)
        return [note for note in dict.fromkeys(notes) if self.trial.is_about_an_enemy(note)]

    def fill(self) -> "Appraisal":
        game, steps = self.trial.game, 2 * len(self.units) or 1
        units = [_with_own_switches(unit, game) for unit in self.units]
        self.switches = switches_of(units, game)
        for at, unit in enumerate(units):
            checkpoint(at / steps)
            self.sketches[at] = _sketch(unit, self.trial)
        for at, unit in enumerate(units):
            checkpoint(0.5 + at / steps)
            self.studies[at] = _study(unit, self.trial)
        return self


def _with_own_switches(unit: Unit, game: str) -> Unit:
    """A switch that is not for it then leaves it the same unit, whose results are remembered."""
    checkpoint()
    own = {each.label for each in switches_of((unit,), game)}
    return replace(unit, switches=tuple(label for label in unit.switches if label in own))


@lru_cache(maxsize=1024)
def _sketch(unit: Unit, trial: Trial) -> Sketch:
    damage, problems, notes = {}, {}, list[str]()
    for task in TASKS:
        try:
            if scenario := trial.scenario(unit, task):
                damage[task], told = result_of(scenario, attacking=task != "takes")
                notes += [each for each in told if _ABOUT_ABILITIES not in each or not each.startswith(unit.name)]
        except InputError as error:
            problems[task] = str(error)
    return Sketch(tuple(accounts_of(unit, trial.game, trial.stances)), damage, problems, tuple(dict.fromkeys(notes)))


@lru_cache(maxsize=1024)
def _study(unit: Unit, trial: Trial) -> Study:
    best, found = {}, {}
    for task in _sketch(unit, trial).damage:
        scenario, attacking = trial.scenario(unit, task), task != "takes"
        assert scenario
        try:
            found[task] = {each.ability: each for each in worths(scenario, attacking=attacking)}
            best[task] = best_switches(scenario, attacking=attacking)
        except InputError:  # A switch would take it past a limit. Turning that switch on says which.
            continue
    return Study(best, found)

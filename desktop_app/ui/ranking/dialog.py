"""The ranking's window. It stays open beside the main one, so that its rows can be opened in Compare one by one."""

from dataclasses import replace
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar

from desktop_app.files.generic import generic_attackers
from desktop_app.model.advice.matrix.ranking import FIGURES, By, Question, Ranking, is_legends
from desktop_app.model.advice.matrix.sides import is_armed, situations_in
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Phase, Situation
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.ranking.rosters import EVERY_FACTION, Roster, rosters_of
from desktop_app.ui.widgets.basics import (
    Choice,
    OneLine,
    Segments,
    button,
    check_box,
    column,
    label,
    menu_button,
    prose,
    row,
    scrolling,
)
from desktop_app.ui.widgets.situation_editor import SituationEditor
from desktop_app.ui.widgets.table_export import fill_table_menu
from desktop_app.ui.widgets.table_view import TableView

_QUESTIONS = (("threats", "What beats it?"), ("prey", "What does it beat?"), ("toughness", "Hardest to kill"))
_TITLES = {"threats": "What beats {}?", "prey": "What does {} beat?", "toughness": "Hardest to kill for the points"}
_MEASURES = (("damage", "Damage"), ("destroyed", "Chance to destroy"), ("value", "Per point"))
_MIX = "A mix of generic weapons"
_HINT = "Datasheets have their default size and wargear, with their switches off. Select a row for its details."
_NO_CATALOGUES = "Import the game's catalogues in the Library to rank all its datasheets."
_FILL_MS = 150  # Between redraws of a ranking that is filling in.


def show_ranking(context: Context, unit: Unit, game: str, question: str) -> None:
    """A window has one such dialog, which keeps its filters from unit to unit."""
    dialog = context.service(RankingDialog)
    dialog.ask(unit, game, cast("Question", question))
    dialog.raise_()
    dialog.activateWindow()


class RankingDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._shelf = context, context.service(Shelf)
        self._unit, self._game, self._situation = Unit(), context.document.game, Situation()
        self._question: Question = "threats"
        self._by: By = "damage"
        self._rosters: dict[str, Roster] = {}
        self._roster = ""  # The key of the one that the user chose, if any.
        self._shown: list[int] = []  # The candidate in each row of the table as it was given.
        self._chosen: int | None = None
        self._refusal = ""
        self.ranking = Ranking("threats", (), (), self._game, ())
        self._job = context.jobs.new_job("Ranking")
        self._filling = QTimer(self, interval=_FILL_MS)
        self._build()
        self._connect()
        self.resize(1000, 660)

    def _build(self) -> None:
        self.title, self.headline = OneLine("headline"), OneLine("")
        self.questions, self.measures = Segments(_QUESTIONS), Segments(_MEASURES, "What to rank by")
        self.roster, self.weapons = Choice(name="Units to rank"), Choice(name="What attacks them")
        for choice in (self.roster, self.weapons):
            choice.setMinimumContentsLength(22)
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.legends = check_box("Legends", "Include the datasheets that are marked as Legends")
        self.search = QLineEdit(placeholderText="Find a unit", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a unit")
        self.situation = SituationEditor(in_line=True, offers_both=True)
        self.table, self.details = TableView("The ranking"), prose(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(160)
        self.stop = button("Cancel", self._job.cancel)
        self.resume = button("Continue", self._start)
        self.open_button = button("Open in Compare", self._open, role="primary")
        self.export = menu_button(
            "export", "Copy or save this table", lambda menu: fill_table_menu(menu, self, self.table.table), "Export"
        )
        close = button("Close", self.close)
        for each in (self.stop, self.resume, self.open_button, close):
            each.setAutoDefault(False)
        self._measure_label = label(role="muted")
        details = scrolling(column(self.details, None, margin=6))
        details.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 16)
        filters = (label("Among", "muted"), self.roster, self._measure_label, self.measures, self.weapons)
        self.setLayout(
            column(
                row(self.title, self.questions, grow=self.title),
                row(*filters, None, self.legends, self.search, spacing=10),
                self.situation,
                row(self.headline, self.progress, self.stop, self.resume, grow=self.headline),
                self.table,
                details,
                row(self.export, None, self.open_button, close),
                spacing=8,
                margin=14,
                grow=self.table,
            )
        )
        self.headline.setMinimumHeight(self.stop.sizeHint().height())  # The table stays put as the buttons come and go.

    def _connect(self) -> None:
        self.questions.chosen.connect(self._take_question)
        self.measures.chosen.connect(self._take_measure)
        self.roster.chosen.connect(self._take_roster)
        self.situation.edited.connect(self._take_situation)
        self.weapons.chosen.connect(self._rank)
        self.legends.clicked.connect(self._rank)
        self.search.textChanged.connect(self._refresh)
        self.table.row_chosen.connect(self._take_row)
        self.table.activated.connect(self._open)
        self._filling.timeout.connect(self._refresh)
        self._shelf.changed.connect(self._follow_library)
        self.finished.connect(self._job.cancel)

    def ask(self, unit: Unit, game: str, question: Question) -> None:
        """Shows the answer, in Compare's situation."""
        self._unit, self._game, self._situation = unit, game, self._context.document.situation
        self.situation.both_phases = False
        self.weapons.set_options([(0, _MIX), *enumerate([each.name or "The unit" for each in self._attackers()], 1)])
        self._set_question(question)
        self.search.clear()
        self.show()
        self.search.setFocus()
        self._shelf.load_catalogues()
        self._follow_library()

    def _attackers(self) -> list[Unit]:
        return [*[self._unit] * bool(self._unit.weapons), *generic_attackers(self._game)]

    def _follow_library(self) -> None:
        if self.isVisible():
            self._rosters = rosters_of(self._shelf, self._game)
            self.roster.set_options([(key, title) for key, (title, _) in self._rosters.items()])
            self.roster.show_value(self._roster if self._roster in self._rosters else next(iter(self._rosters)))
            self._rank()

    def _set_question(self, question: Question) -> None:
        self._question = question
        other: Phase = "melee" if self._situation.phase == "shooting" else "shooting"
        if question == "prey" and not is_armed(self._unit, self._situation.phase) and is_armed(self._unit, other):
            self._situation = replace(self._situation, phase=other)

    def _take_question(self, question: Question) -> None:
        self._set_question(question)
        self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self._rank()

    def _take_measure(self, by: By) -> None:
        self._by = by
        self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self._refresh()
        self.table.scrollToTop()

    def _take_roster(self, key: str) -> None:
        self._roster = key
        self._rank()

    def _take_situation(self, situation: Situation, _typing: bool) -> None:
        self._situation = situation
        self._rank()

    def _take_row(self, given: int) -> None:
        self._chosen = self._shown[given]
        self._show_details()

    def _rank(self, *_: object) -> None:
        """Starts on what the controls now ask for, keeping the cells that the last ranking has."""
        question, both = self._question, self.situation.both_phases
        self.situation.show_situation(self._situation, self._game, both)
        phases: tuple[Phase, ...] = ("shooting", "melee") if both else (self._situation.phase,)
        candidates = self._rosters[str(self.roster.value)][1]()
        current = [each for each in candidates if not is_legends(each)]
        self.legends.setEnabled(len(current) < len(candidates))
        opponents = [self._unit]
        if question == "toughness":
            at = self.weapons.currentIndex()
            opponents = [self._attackers()[at - 1]] if at > 0 else list(generic_attackers(self._game))
        self._job.drop()
        earlier, self._chosen, self._refusal = self.ranking, None, ""
        situations = situations_in(phases, self._situation, self._game)
        try:
            ranked = candidates if self.legends.isChecked() else current
            self.ranking = Ranking(question, opponents, ranked, self._game, situations)
        except InputError as error:
            self.ranking, self._refusal = Ranking(question, (), (), self._game, situations), str(error)
        if not (self._refusal or self.ranking.opponents):
            lack = "no models' profiles" if question == "threats" else f"no weapon for {listed(phases, 'or')}"
            self._refusal = f"{opponents[0].name or 'The unit'} has {lack}."
        self.ranking.matrix.take_over(earlier.matrix)
        self._start()
        self.table.scrollToTop()

    def _start(self) -> None:
        self._job.start(self.ranking.matrix.fill, self._refresh, self._refuse, self._refresh)
        self._refresh()

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        self._refresh()

    def _refresh(self, *_: object) -> None:
        ranking, running, by_toughness = self.ranking, self._job.running, self._question == "toughness"
        by: By = "value" if by_toughness else self._by
        title = _TITLES[self._question].format(self._unit.name or "this unit")
        self.title.setText(title)
        self.setWindowTitle(f"Ranking: {GAMES[self._game].short_name}")
        self.questions.show_value(self._question)
        self.measures.show_value(self._by)
        self.measures.setVisible(not by_toughness)
        self.weapons.setVisible(by_toughness)
        self._measure_label.setText("against" if by_toughness else "by")

        words = fold(self.search.text()).split()
        places = ranking.places(by)
        if words:
            names = [fold(f"{each.unit.name} {each.faction}") for each in ranking.candidates]
            places = [(place, at) for place, at in places if all(word in names[at] for word in words)]
        self._shown = [at for _, at in places]
        self.table.show_table(ranking.table(places, f"{title} By {FIGURES[self._question][by].title}"))
        self._chosen = self._chosen if self._chosen in self._shown else None
        self.table.setAutoScroll(False)  # The chosen row moves as others arrive, and the view must not chase it.
        self.table.select_row(None if self._chosen is None else self._shown.index(self._chosen))
        self.table.setAutoScroll(True)

        self._filling.start() if running else self._filling.stop()
        self.progress.setRange(0, max(ranking.matrix.size, 1))
        self.progress.setValue(len(ranking.matrix.cells))
        self.progress.setVisible(running)
        self.stop.setVisible(running)
        self.resume.setVisible(not (running or ranking.matrix.complete or self._refusal))
        self.export.setEnabled(ranking.matrix.complete and bool(places))
        self.headline.setText(self._headline(by))
        self._show_details()

    def _headline(self, by: By) -> str:
        ranking = self.ranking
        if self._refusal:
            return self._refusal
        if not ranking.matrix.complete:
            done = f"{len(ranking.matrix.cells) // len(ranking.opponents):,} of {len(ranking.candidates):,} units"
            return f"Working: {done}." if self._job.running else f"Cancelled: the places are among {done}."
        if self._shelf.loading:
            return "Opening the catalogues…"
        lack = "no weapon for the phase" if self._question == "threats" else "no models' profiles"
        left_out = f" Left out: {counted(ranking.left_out, 'unit')} with {lack}." if ranking.left_out else ""
        return (ranking.verdict(by) or "No unit has a figure to rank it by.") + self._best_buy(by) + left_out

    def _best_buy(self, by: By) -> str:
        """The dearest units do the most to anything, so this names the one that does most for its points."""
        if self._question != "threats" or not self.ranking.verdict("value"):
            return ""
        leader, best = (self.ranking.places(each)[0][1] for each in (by, "value"))
        return "" if best == leader else f" Best per point: {self.ranking.candidates[best].unit.name}."

    def _show_details(self) -> None:
        self.open_button.setEnabled(self._chosen is not None)
        has_catalogues = self._shelf.loading or any(title == EVERY_FACTION for title, _ in self._rosters.values())
        hint = _HINT if has_catalogues else _NO_CATALOGUES
        self.details.setText(hint if self._chosen is None else self.ranking.describe(self._chosen))

    def _open(self, *_: object) -> None:
        if self._chosen is not None:
            self._context.service(Fielding).open_matchup(self.ranking.scenario(self._chosen), "the ranking")
            self._context.window.activateWindow()

"""The Army view: each unit with what it deals and takes, and each ability with what it is worth."""

import time
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QMenu, QSplitter

from desktop_app.files.resources import resource_path
from desktop_app.files.storage.workspaces import read_workspace
from desktop_app.model.advice.appraisal import Appraisal, Sketch, Study
from desktop_app.model.army.applying.switches import Switch
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.army_lines import (
    UnitLine,
    army_briefing,
    army_facts,
    army_line,
    army_table,
    lone_leaders,
    unit_line,
)
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.abilities.buffs import BuffDialog
from desktop_app.ui.abilities.switches import SwitchBar
from desktop_app.ui.army.detail import Detail
from desktop_app.ui.army.editing import ArmyEditor, trial_of
from desktop_app.ui.army.opponents import Opponents
from desktop_app.ui.army.picture import ArmyPicture
from desktop_app.ui.army.tree import ArmyTree, Freshness
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tidying import Tidying
from desktop_app.ui.widgets.basics import (
    Choice,
    Note,
    OneLine,
    add_item,
    button,
    column,
    framed,
    label,
    menu_button,
    refilled,
    row,
    tool_button,
)
from desktop_app.ui.widgets.panel import View

_FILL_MS = 40  # Between redraws while the figures come in.
_FAINT_AFTER_SECONDS = 0.2  # Sooner, every switch would make the figures flicker.
_MOST_SWITCHES = 7
_EXAMPLE = "An army and its abilities.oddsmith"
_LONE_LEADERS = "The list doesn't say whom they lead, so what they give a unit is not counted yet. Attach them here."
_WELCOME = (
    "Paste it as your list builder prints it, or drop a roster file on this window. Its abilities, leaders and "
    "detachment are applied by themselves, and you see what each is worth."
)


class _Worked(NamedTuple):
    """A unit's line, with what it was made from."""

    line: UnitLine
    sketch: Sketch | None
    study: Study | None


class ArmyView(View):
    title = "Army"

    def __init__(self, context: Context) -> None:
        self._shelf, self.editor = context.service(Shelf), ArmyEditor(context)
        super().__init__(context, context.document.changed, self._shelf.changed)
        self._job = context.jobs.new_job("Working out the army")
        self._filling = QTimer(self, interval=_FILL_MS)
        self._filling.timeout.connect(self._show_appraisal)
        self.appraisal = Appraisal((), trial_of(self.editor.setup))
        self._asked = 0.0
        self._stopped = ""  # Why the figures are not all there.
        self._worked: list[_Worked] = []
        self._army_line: UnitLine | None = None
        self._lone_leaders: list[Unit] = []
        self._switches: list[Switch] = []
        self._unfolded = ""  # The army for which it has been decided which units are unfolded.
        self._build()

    def _build(self) -> None:
        importer = self.context.service(Importer)
        self.army = Choice(name="Army")
        self.army.setProperty("role", "title")
        self.army.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.army.setMaximumWidth(380)
        self.facts, self.note = OneLine(), Note("warning")
        self.paste = tool_button(
            "import", "Paste another list, or a newer version of this one", importer.ask_for_text, "Paste a list"
        )
        self.buff = tool_button("add", "Paste any rule's text, and see how it is read", self._add_buff, "Buff")
        self.leaders = menu_button("warning", _LONE_LEADERS, self._fill_leaders, "Leaders")
        self.more = menu_button("more", "More for this army", self._fill_menu)
        self.switches, self.opponents = SwitchBar(_MOST_SWITCHES), Opponents(self.context, self.editor)
        self.tree, self.detail = ArmyTree(), Detail(self.context, self.editor, self._add_buff)
        caption = label("Switches", "muted")
        caption.setFixedHeight(self.fontMetrics().height() + 8)
        self._switch_row = framed(row(column(caption, None), self.switches, grow=self.switches))
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self.tree)
        split.addWidget(framed(column(self.detail, margin=1), "pane"))
        split.setStretchFactor(0, 1)
        split.setSizes([1030, 310])
        top = row(self.army, self.facts, self.leaders, self.paste, self.buff, self.more, spacing=8, grow=self.facts)
        self._page = framed(
            column(top, self._switch_row, self.opponents, self.note, split, spacing=7, margin=10, grow=split)
        )

        self.first_paste = button("Paste a list", importer.ask_for_text, role="primary")
        self.kept = button("From the library", list)
        self.kept.setProperty("role", "picker")
        self.kept.setMenu(refilled(QMenu(self.kept), self._fill_armies))
        heading, words = label("Paste an army list", "figure"), label(_WELCOME, "muted", wrap=True)
        words.setFixedWidth(460)
        for each in (heading, words):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(None, self.first_paste, button("Import a file…", importer.ask_and_import), self.kept, None)
        self.example = tool_button("", "An invented army", self._show_example, "Or see an example")
        self.example.setProperty("role", "link")
        self._empty = framed(
            column(
                None, heading, row(None, words, None), buttons, row(None, self.example, None), None, None, spacing=14
            )
        )
        self.setLayout(column(self._page, self._empty))

        self.army.chosen.connect(self.editor.choose)
        self.switches.turned.connect(self.editor.turn)
        self.tree.turned.connect(
            self.editor.turn, Qt.ConnectionType.QueuedConnection
        )  # Not inside the tree's own edit.
        self.tree.compared.connect(self.editor.compare)
        self.tree.currentItemChanged.connect(self._show_detail)
        self._menu = refilled(QMenu(self), self.detail.fill_menu)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._open_menu)

    def refresh(self) -> None:
        setup, armies = self.editor.setup, self._armies()
        self._empty.setVisible(not setup.units)
        self._page.setVisible(bool(setup.units))
        self.kept.setVisible(bool(armies))
        here = {} if self.editor.key in armies else {self.editor.key: f"{setup.name} (not in the library)"}
        self.army.set_options(list((here | armies).items()))
        self.army.show_value(self.editor.key)
        self.facts.setText(army_facts(setup))
        self.opponents.refresh()
        question = (setup.units, trial_of(setup))
        if question != self._job.question:
            self.appraisal = Appraisal(*question)
            self._asked = time.monotonic()
            self._filling.start()
            self._stopped = ""
            self._job.ask(question, self.appraisal.fill, lambda _: self._show_appraisal(), self._stop)
        self._show_appraisal()

    def _armies(self) -> dict[str, str]:
        """Their names by their keys. The game is told of those that are of another."""
        armies = [each for each in self._shelf.armies() if each.kind == "army"]
        game = self.editor.setup.game
        return {each.key: each.name + f" ({GAMES[each.game].short_name})" * (each.game != game) for each in armies}

    def _stop(self, reason: str) -> None:
        self._stopped = reason
        self._show_appraisal()

    def _show_appraisal(self) -> None:
        """Until a unit's new figures are there, its last ones stay, faint."""
        if not self._job.running:
            self._filling.stop()
        appraisal, setup, on = self.appraisal, self.editor.setup, self.editor.on
        lines: list[tuple[UnitLine, Freshness]] = []
        if appraisal.switches is not None:  # The texts have been read by now.
            self._switches = appraisal.switches
            self._army_line = army_line(setup) if setup.abilities else None
            self._lone_leaders = lone_leaders(setup.units, setup.game) if self.editor.key in self._armies() else []
        if self._army_line:
            lines.append((self._army_line, "fresh"))
        self._worked = [self._worked_out(at, unit) for at, unit in enumerate(appraisal.units)]
        slow = not self._job.running or time.monotonic() > self._asked + _FAINT_AFTER_SECONDS
        for at, each in enumerate(self._worked):
            waits: Freshness = "sketched" if at in appraisal.sketches else "old"
            lines.append((each.line, waits if slow and at not in appraisal.studies else "fresh"))
        self.switches.show_switches(self._switches, on, setup.game)
        self._switch_row.setVisible(bool(self._switches))
        self.leaders.setText(f"{counted(len(self._lone_leaders), 'leader')} not attached")
        self.leaders.setVisible(bool(self._lone_leaders))
        self.note.say(self._stopped or " ".join(appraisal.common_notes))
        self.tree.show_lines(lines, on)
        if self._unfolded != self.editor.key and len(appraisal.sketches) == len(appraisal.units):
            self._unfolded = self.editor.key
            QTimer.singleShot(0, self, self._start_at_the_top)
        self._show_detail()

    def _worked_out(self, at: int, unit: Unit) -> _Worked:
        old = self._worked[at] if at < len(self._worked) else None
        old = (
            old
            if old and old.line.unit and old.line.unit.abilities == unit.abilities and old.line.title == unit.name
            else None
        )
        sketch = self.appraisal.sketches.get(at, old and old.sketch)
        study = self.appraisal.studies.get(at, old and old.study)
        if old and sketch is old.sketch and study is old.study:
            return _Worked(old.line._replace(unit=unit), sketch, study)
        return _Worked(unit_line(unit, sketch, study, self.appraisal.trial), sketch, study)

    def _start_at_the_top(self) -> None:
        self.tree.unfold_what_fits()
        first = self.tree.topLevelItem(int(bool(self.editor.setup.abilities)))
        if first:
            self.tree.setCurrentItem(first)
        self.tree.scrollToTop()

    def _show_detail(self) -> None:
        self.detail.show_place(self.tree.place, self._switches)

    def _show_example(self) -> None:
        self.editor.put("show example", read_workspace(resource_path("examples", _EXAMPLE)).army)

    def _add_buff(self) -> None:
        BuffDialog(self.context, self.detail.holder(), self.editor.key).open()

    def _open_menu(self, at: QPoint) -> None:
        if self.tree.place:
            self._menu.popup(self.tree.viewport().mapToGlobal(at))

    def _fill_leaders(self, menu: QMenu) -> None:
        for entry in filter(None, map(self._shelf.entry_of, self._lone_leaders)):
            Tidying(self._shelf, self.context.window).add_attach_menu(menu, entry, entry.unit.name)

    def _fill_armies(self, menu: QMenu) -> None:
        for key, name in self._armies().items():
            add_item(menu, name, partial(self.editor.choose, key))

    def _fill_menu(self, menu: QMenu) -> None:
        game = self.editor.setup.game
        add_item(menu, "Unfold every unit", lambda: self.tree.unfold(True))
        add_item(menu, "Fold every unit", lambda: self.tree.unfold(False))
        add_item(menu, "Turn every switch off", self.editor.turn_all_off, enabled=bool(self.editor.on))
        menu.addSeparator()
        if GAMES[game].stratagem_download:
            add_item(menu, "Download stratagems…", partial(self.context.service(Updater).ask_for_stratagems, game))
        tip = "Wahapedia's Stratagems.csv, or a zip that holds it"
        add_item(menu, "Import stratagems…", self.context.service(Importer).ask_and_import, tip=tip)
        if self._shelf.stratagems.of(game):
            add_item(menu, "Remove the stratagems", lambda: self._shelf.put_stratagems("remove stratagems", game, ()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_menu"):
            self.outdate()

    @property
    def _complete(self) -> bool:
        return bool(self.appraisal.units) and len(self.appraisal.studies) == len(self.appraisal.units)

    def picture(self) -> ArmyPicture | None:
        if not self._complete:
            return None
        setup, trial = self.editor.setup, self.appraisal.trial
        about = f"Mean damage to {trial.target.name}, and from {trial.incoming.name}. {army_facts(setup)}"
        return ArmyPicture(setup.name, about, [each.line for each in self._worked])

    def briefing(self) -> Briefing:
        lines = [each.line for each in self._worked]
        return army_briefing(self.editor.setup, self.appraisal.trial, lines, self.appraisal.common_notes)

    def table(self) -> Table | None:
        return army_table(self.editor.setup, self.appraisal) if self._complete else None

    def excerpt(self) -> Mapping[str, object]:
        return {"army": self.editor.setup} if self.editor.setup.units else {}

    def take_excerpt(self, shared: Workspace) -> None:
        self.editor.put("open army", shared.army)

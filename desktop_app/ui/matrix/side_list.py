"""One side's units, and its army-wide rules."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.model.advice.matrix.sides import Role, Side, phases_of
from desktop_app.model.army.applying.switches import EVERY_STANCE, Switch, switches_of
from desktop_app.model.army.loadout import weapon_title
from desktop_app.model.army.points import points_of
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import listed
from desktop_app.model.library.armies import Army
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.ui.abilities.switches import SwitchBar, turn_switch
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.keys import DELETE_KEYS
from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.matrix.editing import Editor, generic_side, shown_side
from desktop_app.ui.matrix.results import MatrixResults
from desktop_app.ui.widgets.basics import Choice, add_item, column, framed, menu_button, plain_caption, refilled, row
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.tick_list import TickLine, TickList
from desktop_app.ui.widgets.unit_drag import UnitDrops

_GENERIC, _OWN, _IMPORT = "generic", "own", "import"
_WIDEST_NAMES = 420


class SideList(QWidget):
    def __init__(self, context: Context, role: Role) -> None:
        super().__init__()
        self._context, self._document, self._role = context, context.document, role
        self._editor, self._results = Editor(context), context.service(MatrixResults)
        self._shelf = context.service(Shelf)
        self.army = Choice(name=f"Army of the {role}s")
        self.army.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add_button = menu_button("add", f"Add one {role}", self._fill_add_menu)
        self.more_button = menu_button("more", f"More for these {role}s", self._fill_menu)
        self.list = TickList(f"{role.capitalize()}s")
        self.switches = SwitchBar(0)
        self._finding = context.jobs.new_job("Finding the switches")
        self._known: list[Switch] = []
        self.chips = RuleChips(role, f"+ Rule for every {role}")
        self.tools = framed(row(self.army, self.add_button, self.more_button, spacing=0, grow=self.army))
        self.setLayout(column(self.list, self.switches, self.chips, spacing=4, margin=6, grow=self.list))

        self._remove = QAction("Remove", self.list)
        self._remove.setShortcuts([QKeySequence(key) for key in DELETE_KEYS])
        self._remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._remove.triggered.connect(self._remove_selected)
        self.list.addAction(self._remove)
        self._menu = refilled(QMenu(self), self._fill_menu)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.list.ticked.connect(self._tick)
        self.switches.turned.connect(self._turn)
        self.army.chosen.connect(self._choose_army)
        self.chips.edited.connect(partial(self._editor.set_rules, role))
        UnitDrops(self, partial(self._editor.take_drop, role))

    @property
    def _side(self) -> Side:
        return shown_side(self._document.workspace, self._role)

    def refresh(self) -> None:
        side, game, matrix = self._side, self._document.workspace.game, self._results.matrix
        self._show_army(side, game)
        self.chips.show_rules(side.rules, game)
        units = tuple(replace(unit, switches=()) for unit in side.units if unit.abilities)
        find = partial(
            switches_of, units, game, [each for each in EVERY_STANCE if each.attacking == (self._role == "attacker")]
        )
        self._finding.ask((units, game), find, self._show_switches, str)
        self._show_switches(self._known)
        attacking = self._role == "attacker"
        entrants = matrix.attackers if attacking else matrix.targets
        faults = dict(matrix.attacker_faults if attacking else matrix.target_faults)
        remarks = {entrants[at].position: ("problem", fault) for at, fault in faults.items()}
        if attacking:
            unarmed = f"It has no weapon for {listed(phases_of(self._editor.setup), 'or')}, and so no row."
            remarks |= {entrant.position: ("faint", unarmed) for entrant in self._results.unarmed}
        lines = []
        for position, (label, unit) in enumerate(zip(side.labels, side.units, strict=True)):
            tone, remark = remarks.get(position, ("text", ""))
            points = points_of(unit)
            tip = [label, _weapons(unit) if attacking else describe_target(unit, game), remark]
            tip += [f"{points:g} points"] if points else []
            detail = "⚠" if tone == "problem" else f"{points:.0f}" if points else ""
            lines.append(TickLine(label, position not in side.hidden, detail, "\n".join(filter(None, tip)), tone))
        self.list.show_lines(lines)

    def _show_switches(self, switches: list[Switch]) -> None:
        self._known, on = switches, [label for unit in self._side.units for label in unit.switches]
        self.switches.show_switches(switches, on, self._document.workspace.game)

    def _turn(self, label: str, state: bool) -> None:
        def put(what: str, units: tuple[Unit, ...]) -> None:
            self._set(what, replace(self._side, units=units))

        turn_switch(self._context, self._side.units, self._document.workspace.game, put, label, state)

    def _show_army(self, side: Side, game: str) -> None:
        generic, armies = generic_side(self._role, game), self._shelf.armies()
        origins = [unit.origin for unit in side.units]
        whole = (army.key for army in armies if origins == [each.origin for each in army.entries if not each.outdated])
        current = _GENERIC if side.units == generic.units else next(whole, _OWN)
        own = f"{side.army} (here)" if side.army in (army.name for army in armies) else side.army or "Chosen units"
        options: list[tuple[object, str]] = [(_OWN, own)] if current == _OWN else []
        options.append((_GENERIC, generic.army))
        for army in armies:  # The game comes first, as the end of a long name is cut off.
            options.append(
                (army.key, army.name if army.game == game else f"{GAMES[army.game].short_name}: {army.name}")
            )
        self.army.set_options([*options, (_IMPORT, "Import an army…")])
        self.army.show_value(current)
        names = self.army.view()  # The panel leaves the list itself little room.
        names.setMinimumWidth(min(names.sizeHintForColumn(0) + 24, _WIDEST_NAMES))

    def _choose_army(self, key: str) -> None:
        if key == _IMPORT:
            self._show_army(self._side, self._document.workspace.game)
            self._context.service(Importer).ask_for_army(self._choose_army)
        elif key == _GENERIC:
            self._set(f"choose {self._role}s", Side())
        elif army := next((army for army in self._shelf.armies() if army.key == key), None):
            self._editor.set_army(self._role, army.name, army.units, army.game)

    def _fill_add_menu(self, menu: QMenu) -> None:
        workspace = self._document.workspace
        if self._role == "attacker":
            compared = [turn.unit for profile in workspace.profiles for turn in profile.turns]
        else:
            compared = [*workspace.targets, *(profile.target for profile in workspace.profiles if profile.target)]
        generic = generic_side(self._role, workspace.game)
        self._add_units(menu.addMenu(generic.army), generic.units, workspace.game)
        self._add_units(menu.addMenu("From Compare"), compared, workspace.game)
        for army in self._shelf.armies():
            refilled(menu.addMenu(plain_caption(army.name)), partial(self._add_army, army))

    def _add_army(self, army: Army, submenu: QMenu) -> None:
        """Only once its menu opens, since its abilities have to be read."""
        self._add_units(submenu, army.units, army.game)

    def _add_units(self, submenu: QMenu, units: Iterable[Unit], game: str) -> None:
        for unit in dict.fromkeys(units):
            add_item(submenu, unit.name or "Unit", partial(self._editor.add_unit, self._role, unit, game))
        submenu.setEnabled(not submenu.isEmpty())

    def _fill_menu(self, menu: QMenu) -> None:
        side, selected = self._side, self.list.selected
        for text, positions in (("Tick all", range(len(side.units))), ("Tick none", ())):
            add_item(menu, text, partial(self._set, f"tick {self._role}s", side.showing(positions)))
        only = partial(self._set, f"tick {self._role}s", side.showing(selected))
        add_item(menu, "Tick only the selected", only, enabled=bool(selected))
        menu.addSeparator()
        add_item(menu, "Remove the selected\tDel", self._remove_selected, enabled=bool(selected))
        shown = side.keeping(at for at in range(len(side.units)) if at not in side.hidden)
        add_item(menu, "Remove the unticked", partial(self._set, f"remove {self._role}s", shown), enabled=shown != side)

    def _open_menu(self, at: QPoint) -> None:
        self._menu.popup(self.list.viewport().mapToGlobal(at))

    def _tick(self, positions: list[int], ticked: bool) -> None:
        hidden = set(self._side.hidden).difference(positions) if ticked else {*self._side.hidden, *positions}
        self._set(f"{'show' if ticked else 'hide'} {self._role}", replace(self._side, hidden=tuple(sorted(hidden))))

    def _remove_selected(self) -> None:
        side, selected = self._side, self.list.selected
        self.list.clearSelection()
        self._set(f"remove {self._role}", side.keeping(at for at in range(len(side.units)) if at not in selected))

    def _set(self, what: str, side: Side) -> None:
        self._editor.set_side(what, self._role, side)


def _weapons(unit: Unit) -> str:
    return ", ".join(f"{weapon.count} × {weapon_title(weapon)}" for weapon in unit.weapons if weapon.enabled)

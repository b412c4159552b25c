"""Switches as tick boxes, and turning one for a whole army."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.applying.switches import Switch, flipped, switches_of
from desktop_app.model.army.applying.words import effect_in_words
from desktop_app.model.army.stratagems import CREDIT
from desktop_app.model.army.units import Unit
from desktop_app.model.library.armies import collection_of, is_from_an_army
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import Choice, add_item, check_box, menu_button, plain_caption, plain_tip
from desktop_app.ui.widgets.flow import FlowLayout

_CREDIT = f"Stratagems {CREDIT}"
_LONGEST_LABEL = 44
_MOST_EXPLAINED = 8

PutUnits = Callable[[str, tuple[Unit, ...]], object]  # Takes the undo label, and the units with the switch turned.


def turn_switch(context: Context, units: Sequence[Unit], game: str, put: PutUnits, label: str, state: bool) -> None:
    """For these units, and for all of any army that they are from. Those of no army are handed to `put`."""
    shelf, history = context.service(Shelf), context.document.history
    what = f"switch {'on' if state else 'off'} {label}"
    known = switches_of(units, game)
    armies = {collection_of(unit.origin): unit.switches for unit in units if is_from_an_army(unit)}
    loose = tuple(
        replace(unit, switches=flipped(unit.switches, label, state, known))
        if not is_from_an_army(unit) and any(each.label == label for each in switches_of((unit,), game))
        else unit
        for unit in units
    )
    history.beginMacro(what)
    try:
        if loose != tuple(units):
            put(what, loose)
        for key, on in armies.items():
            army = shelf.find(key)  # A rival of the switch may be with a unit that is not here.
            rivals = switches_of(army.units, army.game) if army and state and on else []
            shelf.set_switches(what, key, flipped(on, label, state, [*rivals, *known]))
    finally:
        history.endMacro()


class SwitchBar(QWidget):
    """Shows up to `most` switches, and any others that are on. The rest, and stratagems, are in menus."""

    turned = Signal(str, bool)

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most, self._game = most, ""
        self._on: set[str] = set()
        self._switches: Sequence[Switch] = ()
        self._unlisted: list[Switch] = []
        self.boxes: dict[str, QCheckBox] = {}  # By label.
        self.choices: dict[str, Choice] = {}  # By the choice that their switches share.
        self._flow = FlowLayout(self, gap=4)
        self.more = menu_button("down", "The other switches", self._fill_more, "More")
        self.stratagems = menu_button("down", f"They cost command points. {_CREDIT}.", self._fill_paid, "Stratagems")
        self._flow.addWidget(self.more)
        self._flow.addWidget(self.stratagems)

    def show_switches(self, switches: Sequence[Switch], on: Sequence[str], game: str) -> None:
        self._on = set(on)
        if (switches, game) != (self._switches, self._game):
            self._switches, self._game = switches, game
            for control in (*self.boxes.values(), *self.choices.values()):
                control.hide()
                control.deleteLater()
            self.boxes, self.choices = {}, {}
        groups = _grouped([each for each in switches if not each.cost])
        paid = [each for each in switches if each.cost]
        most = len(groups) if len(groups) == self._most + 1 else self._most  # A menu of one would save nothing.
        self._unlisted = [each for group in groups[most:] for each in group]
        for at, group in enumerate((*groups, *([each] for each in paid))):
            self._show_group(group, listed=at < min(most, len(groups)))
        self.more.setText(f"{len(self._unlisted)} {'more' if most else 'switches'}")
        self.more.setVisible(bool(self._unlisted))
        self.stratagems.setText(f"Stratagems ({len(paid)})")
        self.stratagems.setVisible(bool(paid))
        self.setVisible(bool(switches))

    def _show_group(self, group: Sequence[Switch], *, listed: bool) -> None:
        """A control that has once been shown stays, so that none vanishes under the pointer."""
        first, chosen = group[0], next((each.label for each in group if each.label in self._on), "")
        if len(group) == 1 and (listed or chosen or first.label in self.boxes):
            (self.boxes.get(first.label) or self._add_box(first)).setChecked(bool(chosen))
        elif len(group) > 1 and (listed or chosen or first.choice in self.choices):
            (self.choices.get(first.choice) or self._add_choice(group)).show_value(chosen)

    def _add_box(self, switch: Switch) -> QCheckBox:
        box = self.boxes[switch.label] = check_box(plain_caption(_caption(switch)), _explained(switch, self._game))
        box.setProperty("role", "switch")
        box.clicked.connect(lambda state: self.turned.emit(switch.label, state))
        self._add(box)
        return box

    def _add_choice(self, group: Sequence[Switch]) -> Choice:
        options = [("", _title(group, ": none")), *((each.label, _caption(each)) for each in group)]
        choice = self.choices[group[0].choice] = Choice(options, _title(group))
        choice.setToolTip(
            plain_tip("\n".join(("Only one at a time.", *(_explained(each, self._game) for each in group))))
        )
        choice.chosen.connect(partial(self._choose, group))
        self._add(choice)
        return choice

    def _add(self, control: QWidget) -> None:
        self._flow.addWidget(control)
        control.show()
        QWidget.setTabOrder(self.more.previousInFocusChain() or self, control)
        self._flow.move_to_end(self.more)
        self._flow.move_to_end(self.stratagems)

    def _choose(self, group: Sequence[Switch], label: str) -> None:
        was = next((each.label for each in group if each.label in self._on), "")
        if label != was:
            self.turned.emit(label or was, bool(label))

    def _fill_more(self, menu: QMenu) -> None:
        for group in _grouped(self._unlisted):
            title = _title(group, ": one of these")
            self._add_items(menu.addMenu(plain_caption(title)) if len(group) > 1 else menu, group)

    def _fill_paid(self, menu: QMenu) -> None:
        self._add_items(menu, [each for each in self._switches if each.cost])
        menu.addSeparator()
        add_item(menu, _CREDIT, list, enabled=False)

    def _add_items(self, menu: QMenu, switches: Sequence[Switch]) -> None:
        menu.setToolTipsVisible(True)
        for each in switches:
            on = each.label in self._on
            turn = partial(self.turned.emit, each.label, not on)
            add_item(menu, _caption(each), turn, checked=on, tip=_explained(each, self._game))


def _grouped(switches: Sequence[Switch]) -> list[list[Switch]]:
    """Those that exclude each other go together. The army's own come first, then auras, and spells last."""
    groups: dict[tuple[str, str], list[Switch]] = {}
    for each in sorted(switches, key=_rank):
        groups.setdefault((each.choice, "" if each.choice else each.label), []).append(each)
    return list(groups.values())


def _rank(switch: Switch) -> int:
    kinds = {each.kind for each in switch.abilities}
    if kinds & {"spell", "prayer"}:
        return 3
    if any(each.is_army_wide for each in switch.abilities):
        return 0
    return 1 if any(each.giver for each in switch.abilities) else 2


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1].rstrip()}…"


def _title(group: Sequence[Switch], ending: str = "") -> str:
    """What rival switches have in common, and whose they are if each unit has its own."""
    names = [each.abilities[0].name.split() for each in group]  # Each option may be an ability of its own.
    name = " ".join(word for word in names[0] if all(word in each for each in names)) or "Option"
    owner, *others = {each.label.partition(": ")[0] for each in group}
    return _short(name) + ending + ("" if others or owner in name else f" ({_short(owner)})")


def _caption(switch: Switch) -> str:
    return _short(switch.label) + f" ({switch.cost} CP)" * bool(switch.cost)


def _explained(switch: Switch, game: str) -> str:
    """Its label, and what it turns on, each with its source."""
    lines = {
        f"{ability.name}: {effect_in_words(effect, game, switch=False)}": None
        for ability in switch.abilities
        if (reading := reading_of(ability, game))
        for effect in reading.effects
        if effect.switch and switch.label.startswith(effect.switch)
    }
    return "\n".join((switch.label, *(f"• {line}" for line in list(lines)[:_MOST_EXPLAINED])))

"""Several targets: the strip that picks among them, and the menu that adds them and keeps sets of them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QInputDialog, QMenu, QWidget

from desktop_app.files.generic import generic_targets
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.basics.text import free_name, tidy
from desktop_app.model.basics.wording import abridged
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.model.workspace.document import MOST_TARGETS, TargetSet
from desktop_app.ui.base.document import Document
from desktop_app.ui.widgets.basics import Choice, add_item, menu_button, row, tool_button

_SPREAD = (0, 0.3, 0.6, 0.87)  # Through the game's presets, which run from the lightest to the heaviest.


class TargetStrip(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.choice = Choice(name="Target")
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.chosen.connect(lambda at: document.select(document.selection, at))
        self.order = menu_button("swap", "Change the order of the targets", self._fill_order)
        self.remove = tool_button("delete", "Remove this target", self._remove)
        # The panel places this one, since it is on show even when the strip is not.
        self.add_button = menu_button("add", "Compare against several targets at once", self._fill_menu)
        self.setLayout(row(self.choice, self.order, self.remove, spacing=1, grow=self.choice))

    def refresh(self) -> None:
        targets, at = self._document.workspace.targets, self._document.target_at
        self.setVisible(len(targets) > 1)
        self.choice.set_options([(each, f"{each + 1}. {unit.name}") for each, unit in enumerate(targets)])
        self.choice.show_value(at)

    def _fill_order(self, menu: QMenu) -> None:
        at, last = self._document.target_at, len(self._document.workspace.more_targets)
        add_item(menu, "Move left", partial(self._move, -1), enabled=at > 0)
        add_item(menu, "Move right", partial(self._move, 1), enabled=at < last)

    def _fill_menu(self, menu: QMenu) -> None:
        document, workspace = self._document, self._document.workspace
        has_room, presets = len(workspace.targets) < MOST_TARGETS, generic_targets(document.game)
        copy = replace(document.target, name=free_name(document.target.name, [each.name for each in workspace.targets]))
        add_item(menu, "Add a copy of this target", partial(self._add, copy), enabled=has_room)
        others = menu.addMenu("Add a preset" if has_room else f"Add a preset (the limit is {MOST_TARGETS} targets)")
        others.setEnabled(has_room)
        others.setToolTipsVisible(True)
        for target in presets:
            add_item(others, target.name, partial(self._add, target), tip=describe_target(target, document.game))
        menu.addSeparator()
        spread = TargetSet("From light to heavy", tuple(presets[int(part * len(presets))] for part in _SPREAD))
        for each in (spread, *workspace.target_sets):
            names = "\n".join(target.name for target in each.targets)
            add_item(menu, f"Use the set: {each.name}", partial(self._set, "use targets", each.targets, 0), tip=names)
        menu.addSeparator()
        add_item(menu, "Save these as a set…", self._ask_name)
        if workspace.target_sets:
            forgetting = menu.addMenu("Forget a set")
            for at, each in enumerate(workspace.target_sets):
                fewer = replace(workspace, target_sets=replaced(workspace.target_sets, at))
                add_item(forgetting, each.name, partial(document.edit, "forget targets", fewer))
        if workspace.more_targets:
            add_item(menu, "Keep only this target", partial(self._set, "remove targets", (document.target,), 0))

    def _ask_name(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Save targets")
        dialog.setLabelText("A name for this set. It replaces any set of that name.")
        dialog.setTextValue(abridged([each.name for each in self._document.workspace.targets], 2))
        dialog.textValueSelected.connect(self._save)
        dialog.open()

    def _save(self, name: str) -> None:
        self._document.edit("save targets", self._document.workspace.with_set(tidy(name)[:80] or "Targets"))

    def _add(self, target: Unit) -> None:
        targets = self._document.workspace.with_targets_added(target).targets
        self._set("add target", targets, len(targets) - 1)

    def _move(self, by: int) -> None:
        at = self._document.target_at
        self._set("move target", moved(self._document.workspace.targets, at, at + by), at + by)

    def _remove(self) -> None:
        at = self._document.target_at
        self._set("remove target", replaced(self._document.workspace.targets, at), at - 1)

    def _set(self, what: str, targets: tuple[Unit, ...], at: int) -> None:
        workspace = self._document.workspace
        workspace = replace(workspace, chart=replace(workspace.chart, sort_target=None))
        self._document.edit(what, workspace.with_targets(targets), target_at=at)

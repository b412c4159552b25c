"""Says what newer data changes in the user's own armies, and offers to apply it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from desktop_app.files.storage.library.rereading import Reread
from desktop_app.model.army.stratagems import CREDIT
from desktop_app.model.basics.wording import counted
from desktop_app.model.library.updating import newer_version
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import button, check_box, column, framed, label, plain_caption, prose, row, scrolling

_OFFER = "Your edits, leaders and switches are kept, and Undo takes the update back."


class NewsDialog(QDialog):
    def __init__(self, context: Context, armies: Sequence[Reread], stratagems: Mapping[str, Sequence[str]]) -> None:
        """`stratagems` has, by an army's key, how those that it may use have changed."""
        super().__init__(context.window)
        self.setWindowTitle("What changed for your armies")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._shelf = context, context.service(Shelf)
        self._newer = {each.army.key: each.newer for each in armies if each.newer}
        self.boxes: dict[str, QCheckBox] = {}
        self.apply_button = button("Update the ticked armies", self._apply, role="primary")
        self.close_button = button("Not now" if self._newer else "Close", self.reject)
        in_order = sorted(armies, key=lambda each: not each.newer)
        cards = [self._card(each, stratagems.get(each.army.key, ())) for each in in_order]
        area = scrolling(column(*cards, None, spacing=8, margin=8))
        changed = counted(len(self._newer), "army", "armies")
        said = f"The new catalogues change {changed}. {_OFFER}" if self._newer else "The library has the new data."
        buttons = row(None, self.close_button, self.apply_button)
        self.setLayout(column(label(said, wrap=True), area, buttons, spacing=10, margin=14, grow=area))
        self.apply_button.setVisible(bool(self._newer))
        (self.apply_button if self._newer else self.close_button).setDefault(True)
        self.resize(640, 420)
        self._follow_ticks()

    def _card(self, news: Reread, stratagems: Sequence[str]) -> QWidget:
        parts: list[QWidget] = [label(news.army.name, "heading", wrap=True)]
        if news.newer:
            parts[0] = self.boxes[news.army.key] = box = check_box(plain_caption(news.army.name))
            box.setChecked(not news.doubts)
            box.clicked.connect(self._follow_ticks)
            parts.append(prose("\n".join(f"• {line}" for line in news.differences)))
        if stratagems:
            parts.append(prose(f"Its stratagems ({CREDIT}) are already the new ones: {'; '.join(stratagems)}."))
        if news.doubts:
            parts.append(prose("\n".join(news.doubts), "warning" if news.newer else "muted"))
        if len(parts) == 1:
            parts.append(label("Nothing has changed.", "muted"))
        return framed(column(*parts, margin=10), "card")

    def _follow_ticks(self) -> None:
        self.apply_button.setEnabled(any(box.isChecked() for box in self.boxes.values()))

    def _apply(self) -> None:
        present = self._shelf.library.collections  # An army may have been edited or removed while the lists were read.
        keys = [key for key, box in self.boxes.items() if box.isChecked() and key in present]
        armies = counted(len(keys), "army", "armies")
        if self._shelf.put(f"update {armies}", *(newer_version(present[k], self._newer[k]) for k in keys), parent=self):
            self._context.notice.emit(f"Updated {armies}.")
            self.accept()

"""What an import did not understand: its questions, each with answers to pick from, and its warnings."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.files.importing import GAME_PICK, Imported, Notice, Question
from desktop_app.files.storage.library.arrivals import Arrival
from desktop_app.files.storage.library.downloads import Download
from desktop_app.model.basics.wording import counted
from desktop_app.ui.widgets.basics import Choice, button, column, framed, label, prose, row, scrolling
from desktop_app.ui.widgets.focus import order_tabs

_MOST_QUESTIONS = 60
_MOST_NOTES = 300


def warnings_of(imported: Imported) -> list[Notice]:
    """Less those that a question or the request for catalogues shows in its own way."""
    asked = [(each.unit, each.text) for each in imported.questions if each.key != GAME_PICK]
    warnings = imported.warnings
    if imported.needs_catalogues:
        warnings = tuple(each for each in warnings[1:] if "catalogues are imported" not in each.text)
    return [each for each in warnings if not any(each.unit == at and each.text.startswith(text) for at, text in asked)]


class QuestionCard(QFrame):
    def __init__(self, question: Question, arrival: Arrival, answer: Callable[[str, str], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        picked, units = arrival.answers.get(question.key, ""), arrival.imported.units
        is_unit = any(each.endswith(")") and each in arrival.other_datasheets for each in question.suggestions)
        on_unit = question.unit is not None and question.unit < len(units) and not is_unit
        title = f"{units[question.unit or 0].name}: {question.name}" if on_unit else question.name
        offered = dict.fromkeys((*question.suggestions, picked, *(arrival.other_datasheets if is_unit else ())))
        options = [
            ("", "Not answered" if picked else "Choose what it is…"),
            *((each, each) for each in offered if each),
        ]
        self.choice = Choice(options, f"What {question.name} is")
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.show_value(picked)
        self.choice.chosen.connect(lambda pick: answer(question.key, pick))
        said = label("Your answer is remembered for later imports.", "muted", wrap=True)
        said = said if picked else label(question.text, "warning", wrap=True)
        self.setLayout(column(label(title, "heading", wrap=True), said, self.choice, spacing=4, margin=8))


class Doubts(QWidget):
    answered = Signal(str, str)  # A question's key, and the pick.
    download_wanted = Signal()
    catalogues_wanted = Signal(bool)  # Whether as a folder.

    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[str, QuestionCard] = {}
        self._area = scrolling(column())
        self.setLayout(column(self._area))

    def show_arrival(self, arrival: Arrival, notes: Sequence[str]) -> None:
        """The scrolling and the keyboard stay where they are."""
        focused = next((key for key, card in self.cards.items() if card.choice.hasFocus()), "")
        scrolled = self._area.verticalScrollBar().value()
        shown = arrival.questions[:_MOST_QUESTIONS]
        self.cards = {each.key: QuestionCard(each, arrival, self.answered.emit) for each in shown}
        parts: list[QWidget] = [*self.cards.values()]
        if arrival.imported.needs_catalogues:
            parts.insert(0, self._request(arrival.imported))
        if left := len(arrival.questions) - len(shown):
            notes = [f"{counted(left, 'more name')} matched nothing. Are these the right game's catalogues?", *notes]
        if len(notes) > _MOST_NOTES:
            notes = [*notes[:_MOST_NOTES], f"And {len(notes) - _MOST_NOTES:,} more. Choose a unit to see its own."]
        if notes or not parts:
            parts.append(prose("\n\n".join(notes) or "Everything was understood.", "" if notes else "muted"))
        if old := self._area.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()  # Not now: one of its lists may be in the middle of telling of a pick.
        self._area.setWidget(framed(column(*parts, None, spacing=8, margin=10), "surface"))
        self._area.verticalScrollBar().setValue(scrolled)
        order_tabs(self.window())
        if focused in self.cards:
            self.cards[focused].choice.setFocus()

    def _request(self, imported: Imported) -> QWidget:
        download = Download(imported.game, "catalogues")
        text = (
            f"This {imported.kind} holds names, but no profiles. They come from the {download.title}, which you get "
            f"once. The download is {download.origin}. Nothing of yours is sent."
        )
        self.download_button = button("Download and import", self.download_wanted.emit, role="primary")
        by_hand = row(
            button(
                "Open in the browser", lambda: QDesktopServices.openUrl(QUrl(download.address)), tip=download.address
            ),
            button("Import the zip…", lambda: self.catalogues_wanted.emit(False)),
            button("Import a folder…", lambda: self.catalogues_wanted.emit(True)),
            None,
        )
        other_way = label("Or get the zip yourself, and import it or drop it here.", "muted", wrap=True)
        parts = (label("Catalogues are needed", "heading"), prose(text, ""), row(self.download_button, None))
        return framed(column(*parts, other_way, by_hand, spacing=10, margin=10), "card")

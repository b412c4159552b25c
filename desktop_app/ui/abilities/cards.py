"""One ability: how it is read and stands, and its text on demand."""

from collections.abc import Callable
from functools import cache
from html import escape

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QMenu

from desktop_app.model.army.applying.accounts import Account, Verdict
from desktop_app.model.army.applying.words import text_of
from desktop_app.ui.base.theme import Theme, current_theme, icon
from desktop_app.ui.widgets.basics import Note, column, label, menu_button, prose, row, tool_button

# Shapes differ as well as colours.
_MARKS: dict[Verdict, str] = {
    "applied": "●",
    "off": "○",
    "waiting": "○",
    "not read": "⚠",
    "turned off": "–",
    "idle": "–",
}


def colour_of(verdict: Verdict, theme: Theme) -> str:
    return {"applied": theme.text, "not read": theme.warning}.get(verdict, theme.muted)


@cache
def verdict_icon(verdict: Verdict, theme: Theme) -> QIcon:
    if verdict == "not read":
        return icon("warning")
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.accent if verdict == "applied" else theme.faint), 4))
        painter.setBrush(QColor(theme.accent) if verdict == "applied" else Qt.BrushStyle.NoBrush)
        if verdict in ("idle", "turned off"):
            painter.drawLine(14, 24, 34, 24)
        else:
            painter.drawEllipse(QPointF(24, 24), 10, 10)
    return QIcon(picture)


class Lines(QLabel):
    """An account's lines, each with a mark for how it stands."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setMinimumWidth(40)
        self._shown: tuple[Account | None, str] = (None, "")

    def show_account(self, account: Account | None, note: str = "") -> None:
        self._shown, theme, rows = (account, note), current_theme(), []
        for line, words in zip(account.lines, account.details, strict=True) if account else ():
            verdict = "turned off" if account and account.ability.off else line.verdict
            colour = colour_of(verdict, theme)
            mark = (
                f"<td width=15 style='color:{theme.accent if verdict == 'applied' else colour}'>{_MARKS[verdict]}</td>"
            )
            rows.append(f"<tr>{mark}<td style='color:{colour}'>{escape(words)}</td></tr>")
        if note:
            rows.append(f"<tr><td colspan=2 style='color:{theme.muted}'>{escape(note)}</td></tr>")
        self.setText(f"<table cellspacing=0 cellpadding=1>{''.join(rows)}</table>")

    def show_message(self, text: str) -> None:
        self.show_account(None, text)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.show_account(*self._shown)


class AbilityCard(QFrame):
    def __init__(self, fill_menu: Callable[[QMenu, Account], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.account: Account | None = None
        self.name, self.worth = label(role="heading", wrap=True), label(role="muted")
        self.whose = Note("caption")
        self.lines, self.text = Lines(), prose(role="muted")
        self.read = tool_button("", "Show its text", self._show_text, "Text")
        self.read.setCheckable(True)
        self.read.setProperty("role", "link")
        self.more = menu_button(
            "more", "Correct it, or turn it off", lambda menu: self.account and fill_menu(menu, self.account)
        )
        top = row(self.name, self.worth, self.read, self.more, spacing=3, grow=self.name)
        layout = column(top, self.whose, self.lines, self.text, spacing=1)
        layout.setContentsMargins(7, 3, 3, 6)
        self.setLayout(layout)

    def show_account(self, account: Account, worth: str) -> None:
        self.worth.setText(worth)
        if account != self.account:
            self.account = account
            self.name.setText(account.ability.name)
            self.whose.say(f"From {account.whose}" * bool(account.whose))
            self.name.setToolTip(escape(account.source))
            self.lines.show_account(account)
            self.read.setVisible(bool(account.ability.text))
            self._show_text()

    def _show_text(self) -> None:
        text = text_of(self.account.ability) if self.account and self.read.isChecked() else ""
        self.text.setText(text)
        self.text.setVisible(bool(text))

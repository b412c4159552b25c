"""The manual, offline, and About."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QMessageBox, QTextBrowser, QWidget

from desktop_app import __version__
from desktop_app.files.resources import docs_path
from desktop_app.ui.base.theme import current_theme, logo
from desktop_app.ui.widgets.basics import row
from desktop_app.ui.widgets.dialogs import message_box

_READING_ORDER = (
    "tour",
    "comparing",
    "rules",
    "importing",
    "library",
    "abilities",
    "reading",
    "matrix",
    "advice",
    "turns",
    "dice",
    "sharing",
    "files",
    "commands",
    "matchups",
)
_IMAGE_WIDTH = 700
_ABOUT = f"""Oddsmith {__version__}
Exact odds for tabletop games, at once and offline.

Oddsmith is unofficial. It is not made, endorsed or licensed by Games Workshop, which owns the Warhammer names. It \
holds no game data: its generic profiles are its own.

It is built with Qt for Python (LGPL), pyqtgraph, NumPy, gmpy2 and other free software. An installed copy lists them, \
with their licences, in THIRD-PARTY-NOTICES.txt."""


def show_about(window: QWidget) -> None:
    box = message_box(window, QMessageBox.Icon.NoIcon, _ABOUT)
    box.setWindowTitle("About Oddsmith")
    box.setIconPixmap(logo().pixmap(72))
    box.open()


def show_manual(window: QWidget) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.raise_()


def _reading_order(page: Path) -> tuple[int, str]:
    return _READING_ORDER.index(page.stem) if page.stem in _READING_ORDER else len(_READING_ORDER), page.stem


class _Page(QTextBrowser):
    def loadResource(self, _kind: int, name: QUrl | str) -> QImage:
        """The pages' only resources are screenshots, which are wider than a page."""
        ratio = self.devicePixelRatioF()
        image = QImage(str(docs_path() / QUrl(name).path()))
        image = image.scaledToWidth(round(_IMAGE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Oddsmith manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = sorted(docs_path().glob("*.md"), key=_reading_order)
        self.contents = QListWidget()
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([page.read_text("utf-8").partition("\n")[0].lstrip("# ") for page in self._pages])
        self.contents.setFixedWidth(210)
        self.page = _Page(openLinks=False)
        self.setLayout(row(self.contents, self.page, margin=6))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow)
        self.resize(1020, 680)
        self.contents.setCurrentRow(0)

    def _follow(self, link: QUrl) -> None:
        names = [page.name for page in self._pages]
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        if link.fileName() in names:
            self.contents.setCurrentRow(names.index(link.fileName()))
        for block in _blocks(self.page.document()):
            anchor = re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                self.page.moveCursor(QTextCursor.MoveOperation.End)  # Coming from below puts the heading at the top.
                self.page.setTextCursor(QTextCursor(block))

    def _show_page(self, number: int) -> None:
        text = self._pages[number].read_text("utf-8")
        document = self.page.document()
        document.setMarkdown(text)
        document.setDocumentMargin(20)
        _give_room(document)
        self.page.moveCursor(QTextCursor.MoveOperation.Start)


def _blocks(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def _give_room(document: QTextDocument) -> None:
    """Qt sets Markdown with no space around headings or in tables, and style sheets don't reach it."""
    theme = current_theme()
    for block in _blocks(document):
        look = block.blockFormat()
        if look.headingLevel() > 1:
            look.setTopMargin(20)
            look.setBottomMargin(6)
        elif look.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            look.setBackground(QColor(theme.card))
            look.setNonBreakableLines(False)
        QTextCursor(block).setBlockFormat(look)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            table = frame.format()
            table.setCellPadding(5)
            table.setBorderBrush(QColor(theme.line))
            table.setBottomMargin(8)
            frame.setFormat(table)

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from desktop_app.ui.shell.help import Manual
from tests.ui.driving import messages


def test_the_manual_opens_on_the_tour_and_follows_its_links(window):
    window.commands["Manual"].trigger()
    manual = window.findChild(Manual)
    assert manual.page.toPlainText().startswith("A five-minute tour")
    picture = manual.page.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("images/quick.png"))
    assert picture.width() == 700
    manual.page.anchorClicked.emit(QUrl("files.md#the-data-folder"))
    assert manual.contents.currentItem().text() == "Files"
    assert manual.page.textCursor().block().text() == "The data folder"


def test_about_says_that_the_app_is_unofficial(window):
    window.commands["About Oddsmith"].trigger()
    assert "unofficial" in messages(window)[0]

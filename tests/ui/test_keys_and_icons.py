import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QIcon, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from desktop_app.files.resources import resource_path
from desktop_app.ui.base.theme import DARK, LIGHT, icon
from desktop_app.ui.export.dialog import ExportDialog
from desktop_app.ui.widgets.focus import focus_first
from tests.ui.driving import panel
from tests.ui.test_export import pixels


class GreedyField(QLineEdit):
    """Claims keys for editing as a field does on X11, on any platform."""

    def event(self, event):
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)


def test_a_menus_shortcut_works_in_a_field_which_keeps_its_editing_keys(window):
    field = GreedyField("Rifles", window.view)
    field.show()
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    assert field.selectedText() == "Rifles"
    QTest.keyClick(field, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert window.findChild(ExportDialog).isVisible()


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_a_disabled_icon_is_the_dimmer(window, theme):
    def contrast(name, mode):
        image = QImage(16, 16, QImage.Format.Format_RGB32)
        image.fill(theme.window)
        bare = pixels(image)
        with QPainter(image) as painter:
            icon(name).paint(painter, image.rect(), mode=mode)
        return abs(pixels(image) - bare).sum()

    window.context.choose_theme(theme.name)
    names = [path.stem for path in resource_path("icons").glob("*.svg")]
    bright = [name for name in names if contrast(name, QIcon.Mode.Disabled) > contrast(name, QIcon.Mode.Normal) / 2]
    window.context.choose_theme("light")
    assert "undo" in names and not bright


def test_the_focus_never_falls_to_another_views_button(window):
    for title in ("Dice", "Army", "Matrix", "Compare"):
        focus_first(window.view)
        window.show_view(title)
        assert window.view.hasFocus()
    window.view.hide()
    assert not any(each.hasFocus() for name, each in window.switcher.buttons.items() if name != "Compare")


def test_arrows_in_the_switcher_change_the_view(window):
    window.switcher.buttons["Compare"].setFocus()
    for title in ("Army", "Matrix"):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Right)
        assert window.view.title == title and window.switcher.buttons[title].isChecked()


def test_a_menus_button_is_not_left_lit(window):
    button = panel(window, "Target").strip.add_button
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    button.menu().aboutToHide.emit()
    assert not button.underMouse()

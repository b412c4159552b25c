"""The Export dialog: a preview, the choices, and Copy or Save."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPixmap, QResizeEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QLineEdit, QScrollArea, QSpinBox

from desktop_app.files.storage.settings import Settings
from desktop_app.files.storage.writing import write_atomically
from desktop_app.model.workspace.briefing import PARTS, Briefing
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.base.theme import THEMES, current_theme
from desktop_app.ui.export.figure import Figure
from desktop_app.ui.export.images import FORMATS, as_image, as_png, pixel_scale
from desktop_app.ui.widgets.basics import Segments, button, check_box, column, framed, label, row
from desktop_app.ui.widgets.dialogs import ask_save_path, attempt
from desktop_app.ui.widgets.focus import order_tabs

_SMALLEST, _LARGEST = QSize(480, 360), QSize(4000, 4000)
_SCALES = (1, 2, 3)
_USUAL_SIZE = (("width", Figure.width), ("height", Figure.height))
_PHONE_PREVIEW = 400  # As wide as a phone shows it.
_LEFT_OUT = "export leaves out"
_NO_BRIEFING = Briefing()


def usual_sheet(settings: Settings, picture: Picture, scenario: str, briefing: Briefing = _NO_BRIEFING) -> Figure:
    """`picture` with the choices of the last export."""
    size = QSize(*(min(abs(settings.get(f"export {side}", usual)), 9999) for side, usual in _USUAL_SIZE))
    size = size.expandedTo(_SMALLEST).boundedTo(_LARGEST)
    scale = settings.get("export scale", 2)
    return Figure(
        picture,
        picture.title,
        size.width(),
        size.height(),
        scale if scale in _SCALES else 2,
        THEMES.get(settings.get("export theme", ""), current_theme()),
        scenario if settings.get("export carries scenario", True) else "",
        briefing.without(settings.get(_LEFT_OUT, [""])),
        settings.get("export for phone", False),
    )


def copy_sheet(sheet: Figure) -> None:
    content = QMimeData()
    content.setImageData(as_image(sheet))
    content.setData("image/png", as_png(sheet))
    QGuiApplication.clipboard().setMimeData(content)


class Preview(QScrollArea):
    """Shows a figure whole, or scrolls one that is too long to be read that way. Text stands in for none."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Preview")
        self.setMinimumSize(420, 300)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.shown: Figure | str = ""
        self.image = label(role="headline", wrap=True)
        self.image.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWidget(self.image)
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._draw)

    def show_figure(self, shown: Figure | str) -> None:
        self.shown = shown
        self._redraw.start()

    def _draw(self) -> None:
        if isinstance(self.shown, str):
            self.image.setText(self.shown)
            return
        ratio, size, room = self.devicePixelRatioF(), self.shown.size, self.size() - QSize(20, 4)
        least = min(room.width(), _PHONE_PREVIEW if self.shown.phone else 600) / size.width()
        fit = min(room.width() / size.width(), max(room.height() / size.height(), least))
        # Thin lines would drop out at the true size.
        image = QPixmap.fromImage(as_image(self.shown, min(2 * fit * ratio, 30_000 / size.height())))
        image = image.scaledToWidth(round(size.width() * fit * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        self.image.setPixmap(image)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._redraw.start()


class ExportDialog(QDialog):
    """Each choice is a setting, so Copy chart draws what the dialog last showed."""

    def __init__(self, context: Context, picture: Picture, scenario: str, briefing: Briefing = _NO_BRIEFING) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Export chart")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._picture, self._scenario, self._briefing = context, picture, scenario, briefing
        sheet = usual_sheet(context.settings, picture, scenario)
        self.preview = Preview()
        self.title = QLineEdit(sheet.title, cursorPosition=0)
        self.format = Segments([(each, each[1:].upper()) for each in FORMATS])
        self.wide = QSpinBox(minimum=_SMALLEST.width(), maximum=_LARGEST.width(), value=sheet.width, singleStep=50)
        self.tall = QSpinBox(minimum=_SMALLEST.height(), maximum=_LARGEST.height(), value=sheet.height, singleStep=50)
        self.scale = Segments([(each, f"{each}×") for each in _SCALES], "More pixels for the same picture")
        self.theme = Segments([(name, name.capitalize()) for name in THEMES])
        self.carries = check_box("Carry the scenario", "Dropping the PNG or SVG on Oddsmith reopens what it shows.")
        self.carries.setChecked(bool(sheet.scenario))
        self._pixels = label(role="muted")
        self.copy_button = button("Copy", self._copy, tip="Copy the image to the clipboard")
        self.save_button = button("Save…", self._save, role="primary")
        self.shape = Segments([(False, "Wide"), (True, "Phone")], "For a phone it is one narrow column")
        self.parts = {part: check_box(PARTS[part]) for part in briefing.parts}
        self.title.textChanged.connect(self._show_choices)
        form = QFormLayout(verticalSpacing=10)
        form.addRow("&Title", self.title)
        for caption, control, setting, changed in (
            ("Format", self.format, "format", self.format.chosen),
            ("Shape", self.shape, "for phone", self.shape.chosen),
            ("&Width", self.wide, "width", self.wide.valueChanged),
            ("&Height", self.tall, "height", self.tall.valueChanged),
            ("Scale", self.scale, "scale", self.scale.chosen),
            ("Colours", self.theme, "theme", self.theme.chosen),
            ("", self.carries, "carries scenario", self.carries.toggled),
        ):
            form.addRow(caption, control)
            changed.connect(partial(context.settings.set, f"export {setting}"))
            changed.connect(self._show_choices)
        form.insertRow(6, "", self._pixels)
        boxes = QGridLayout()
        boxes.setSpacing(8)
        for place, (part, box) in enumerate(self.parts.items()):
            box.setChecked(part not in context.settings.get(_LEFT_OUT, [""]))
            box.toggled.connect(partial(self._include, part))
            boxes.addWidget(box, *divmod(place, 2))
        if self.parts:
            form.insertRow(8, "Include", boxes)
        buttons = row(button("Close", self.reject), None, self.copy_button, self.save_button)
        side = framed(column(form, None, buttons))
        side.setFixedWidth(max(280, side.sizeHint().width()))
        self.setLayout(row(self.preview, side, spacing=16, margin=14, grow=self.preview))
        self.save_button.setDefault(True)
        order_tabs(self)
        self.resize(1100, 600)
        self._show_choices()

    def _include(self, part: str, wanted: bool) -> None:
        left_out = set(self._context.settings.get(_LEFT_OUT, [""])) & PARTS.keys()
        self._context.settings.set(_LEFT_OUT, sorted(left_out - {part} if wanted else left_out | {part}))
        self._show_choices()

    def _show_choices(self) -> None:
        settings = self._context.settings
        suffix = settings.get("export format", ".png")
        self._suffix = suffix = suffix if suffix in FORMATS else ".png"
        usual = usual_sheet(settings, self._picture, self._scenario, self._briefing)
        sheet = self.sheet = replace(usual, title=self.title.text())
        self.shape.show_value(sheet.phone)
        for side in (self.wide, self.tall):
            side.setEnabled(not sheet.phone)
        self.format.show_value(suffix)
        self.scale.show_value(sheet.scale)
        self.theme.show_value(sheet.theme.name)
        self.scale.setEnabled(suffix == ".png")
        self.carries.setVisible(bool(self._scenario) and suffix != ".pdf")
        size = sheet.size * pixel_scale(sheet)
        pixels = f"{size.width()} × {size.height()} pixels"
        self._pixels.setText(pixels if suffix == ".png" else "Sharp at any size")
        self.preview.show_figure(sheet)

    def _copy(self) -> None:
        copy_sheet(self.sheet)
        self._context.notice.emit("Copied the chart.")
        self.accept()

    def _save(self) -> None:
        path = ask_save_path(self, "Export chart", self.sheet.title, self._suffix)
        if path and attempt(self, lambda: write_atomically(path, FORMATS[self._suffix](self.sheet))):
            self._context.notice.emit(f"Saved {path}")
            self.accept()

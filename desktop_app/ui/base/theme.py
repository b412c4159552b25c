"""Colours, light and dark, and putting them on the application."""

from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QApplication

from desktop_app.files.resources import resource_path

# In pen widths. Lines differ in pattern as well as colour, for colour-blind eyes and grey print.
_DASHES: tuple[tuple[float, ...], ...] = ((), (3.5, 1.5), (1.2, 1.2), (4.5, 1.2, 1.2, 1.2), (7, 2))
_ICON_SIDE = 16  # On a button.


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    window: str
    surface: str
    card: str
    field: str
    raised: str
    hover: str
    line: str
    strong_line: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_soft: str
    on_accent: str
    check: str
    problem: str
    problem_soft: str
    warning: str
    gain: str
    series: tuple[str, ...]  # Okabe and Ito's colour-blind-safe hues first.

    def series_colour(self, index: int) -> QColor:
        return QColor(self.series[index % len(self.series)])

    def series_pen(self, index: int, width: float = 2.0) -> QPen:
        pen = QPen(self.series_colour(index), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
        if dashes := _DASHES[index % len(_DASHES)]:
            pen.setDashPattern(list(dashes))
        return pen


# fmt: off
LIGHT = Theme(
    "light", window="#eceef2", surface="#ffffff", card="#f7f8fa", field="#ffffff", raised="#ffffff", hover="#e4e8ee",
    line="#dfe3e9", strong_line="#c5cbd5", text="#1c222b", muted="#5a6472", faint="#929aa7",
    accent="#1f68c9", accent_soft="#dce9fa", on_accent="#ffffff", check="#1f68c9",
    problem="#bb2a1f", problem_soft="#fdeceb", warning="#8f5a00", gain="#11734b",
    series=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
            "#5b3fb0", "#999933", "#882255", "#44aa99", "#555e6b", "#8c510a"),
)
DARK = Theme(
    "dark", window="#14171c", surface="#1e222a", card="#252a33", field="#191d23", raised="#48515f", hover="#323945",
    line="#30363f", strong_line="#454d5a", text="#e6e9ee", muted="#a3acba", faint="#727c8b",
    accent="#62a4f5", accent_soft="#263b58", on_accent="#0e1620", check="#3179d6",
    problem="#ff8d84", problem_soft="#3d2326", warning="#efbb5c", gain="#5fd3a2",
    series=("#3d9be0", "#f0ac1c", "#1fbd8e", "#e08fbd", "#f0742a", "#9ad6f7",
            "#a08cf0", "#cfcf55", "#d45581", "#7fd6c7", "#b4bcc8", "#c29060"),
)
# fmt: on
GREY = 10  # Among the series colours.
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def current_theme() -> Theme:
    """The theme in use. A widget that paints itself asks each time it paints."""
    return DARK if QGuiApplication.palette().base().color().name() == DARK.surface else LIGHT


def apply_theme(choice: str) -> None:
    """Use the theme named `choice`, or else follow the system."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = THEMES.get(choice, DARK if system_is_dark else LIGHT)
    size = app.font().pointSizeF()
    sheet = Template(resource_path("style.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        icons=resource_path("icons").as_posix(),
        small_size=size - 1,
        large_size=size + 2,
        huge_size=size * 2.2,
    )
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    app.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (theme.text, texts),
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.card, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.faint, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


@cache
def icon(name: str) -> QIcon:
    """One of `resources/icons`. Their grey suits both themes.

    Qt's own disabled look is lighter, which in the dark theme is brighter. An icon made of pixmaps can have another.
    """
    made, drawing = QIcon(), _drawing(name)
    scales = {3, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}  # 3 for one plugged in later.
    sides = sorted(round(_ICON_SIDE * scale) for scale in scales)
    for side, (mode, opacity) in product(sides, ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.35))):
        image = QPixmap(side, side)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setOpacity(opacity)
            drawing.paint(painter, image.rect())
        made.addPixmap(image, mode)
    return made


def logo() -> QIcon:
    return _drawing("oddsmith")


def _drawing(name: str) -> QIcon:
    return QIcon(str(resource_path("icons", f"{name}.svg")))

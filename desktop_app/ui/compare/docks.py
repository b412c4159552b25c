"""The Compare view's docks."""

from collections.abc import Callable
from pkgutil import resolve_name

from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.attacker import AttackerPanel
from desktop_app.ui.compare.profiles import ProfilesPanel
from desktop_app.ui.compare.reports.table import ResultsPanel
from desktop_app.ui.compare.situation import SituationPanel
from desktop_app.ui.compare.target import TargetPanel
from desktop_app.ui.widgets.panel import Dock, Panel


def _imported_late(where: str) -> Callable[[Context], Panel]:
    return lambda context: resolve_name(f"desktop_app.ui.{where}")(context)


DOCKS = (
    Dock("Profiles", ProfilesPanel, "left", share=3),
    Dock("Weapons", AttackerPanel, "left", share=7),
    Dock("Library", _imported_late("library.panel:LibraryPanel"), "left", behind="Weapons"),
    Dock("Target", TargetPanel, "right", share=7),
    Dock("Situation", SituationPanel, "right", share=3),
    Dock("Results", ResultsPanel, "bottom"),
    Dock("Grid", _imported_late("compare.grid.panel:GridPanel"), "bottom", behind="Results"),
    Dock("Steps", _imported_late("compare.reports.steps:StepsPanel"), "bottom", behind="Results"),
    Dock("Advice", _imported_late("advice.panel:AdvicePanel"), "bottom", behind="Results"),
    Dock("Fight", _imported_late("fight.panel:FightPanel"), "bottom", behind="Results"),
    Dock("Assumptions", _imported_late("compare.reports.assumptions:AssumptionsPanel"), "bottom", behind="Results"),
)

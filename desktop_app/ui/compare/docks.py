"""The Compare view's docks."""

from desktop_app.ui.base.late import late
from desktop_app.ui.compare.attacker import AttackerPanel
from desktop_app.ui.compare.profiles import ProfilesPanel
from desktop_app.ui.compare.reports.table import ResultsPanel
from desktop_app.ui.compare.situation import SituationPanel
from desktop_app.ui.compare.target import TargetPanel
from desktop_app.ui.widgets.panel import Dock

DOCKS = (
    Dock("Profiles", ProfilesPanel, "left", share=3),
    Dock("Weapons", AttackerPanel, "left", share=7),
    Dock("Library", late("library.panel:LibraryPanel"), "left", behind="Weapons"),
    Dock("Target", TargetPanel, "right", share=7),
    Dock("Situation", SituationPanel, "right", share=3),
    Dock("Results", ResultsPanel, "bottom"),
    Dock("Grid", late("compare.grid.panel:GridPanel"), "bottom", behind="Results"),
    Dock("Steps", late("compare.reports.steps:StepsPanel"), "bottom", behind="Results"),
    Dock("Advice", late("advice.panel:AdvicePanel"), "bottom", behind="Results"),
    Dock("Fight", late("fight.panel:FightPanel"), "bottom", behind="Results"),
    Dock("Assumptions", late("compare.reports.assumptions:AssumptionsPanel"), "bottom", behind="Results"),
)

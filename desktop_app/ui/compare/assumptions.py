"""The Assumptions panel."""

from desktop_app.ui.panel import Panel


class AssumptionsPanel(Panel):
    def refresh(self) -> None:
        pass

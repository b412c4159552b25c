"""Every attacker against every target."""

from desktop_app.ui.panel import View


class MatrixView(View):
    title = "Matrix"
    tip = "Every attacker against every target"
    uses_game = True

    def refresh(self) -> None:
        pass

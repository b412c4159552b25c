"""The Matrix view's panels. Those of the two sides change with its page."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.model.advice.matrix.sides import Role, phases_of
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules import limits
from desktop_app.model.rules.values import parse_save, parse_wounds
from desktop_app.model.workspace.comparing.winners import varies_toughness
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.unit_panel import split_keywords
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.matrix.editing import Editor
from desktop_app.ui.matrix.results import MatrixResults
from desktop_app.ui.matrix.side_list import SideList
from desktop_app.ui.widgets.basics import Note, OneLine, column, framed, row, scrolling
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.fields import Field, StatLine, required, whole_number
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.tick_list import TickLine, TickList

_models = whole_number(1, limits.MOST_MODELS)


class Contenders(QWidget):
    """The compared profiles, for "Which wins where"."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._document = context.document
        self.list = TickList("Profiles")
        self.setLayout(column(self.list, margin=6, grow=self.list))
        self.list.ticked.connect(self._tick)

    def refresh(self) -> None:
        self.list.show_lines(
            [
                TickLine(
                    each.name, each.visible, f"{each.points:.0f}" if each.points else "", each.name, colour=each.colour
                )
                for each in self._document.workspace.profiles
            ]
        )

    def _tick(self, positions: list[int], ticked: bool) -> None:
        workspace = self._document.workspace
        for at in positions:
            workspace = workspace.with_profile(at, replace(workspace.profiles[at], visible=ticked))
        self._document.edit("show profile" if ticked else "hide profile", workspace)


class MapTarget(QWidget):
    """What stays the same across "Which wins where"."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._document, self._editor = context.document, Editor(context)
        self.stats = StatLine(
            {
                "models": Field("Models", _models, role="stat"),
                "wounds": Field("Wounds", required(parse_wounds, "a whole number"), role="stat", tip="Of one model"),
                "invulnerable": Field("Invulnerable", parse_save, role="stat", placeholder="none"),
            }
        )
        keywords = Field("Keywords", placeholder="Infantry, Fly", tip="Set apart by commas. Anti rules look for them.")
        self.details = StatLine({"keywords": keywords})
        self.chips = RuleChips("target", "+ Rule for the unit")
        self.setLayout(column(scrolling(column(self.stats, self.details, self.chips, None, margin=8))))
        for line in (self.stats, self.details):
            line.accepted.connect(self._take)
        self.chips.edited.connect(lambda rules: self._editor.change_winners("change rules", rules=rules))

    def refresh(self) -> None:
        setup, game = self._editor.setup.winners, self._document.workspace.game
        fields = self.stats.fields if varies_toughness(game) else ["models"]
        self.stats.show_only({key: key.capitalize() for key in fields})
        self.stats.show_values(
            {"models": str(setup.models), "wounds": setup.wounds, "invulnerable": setup.invulnerable}
        )
        self.details.show_values({"keywords": ", ".join(setup.keywords)})
        self.chips.show_rules(setup.rules, game)

    def _take(self, key: str, text: str) -> None:
        value = _models(text) if key == "models" else split_keywords(text) if key == "keywords" else text
        self._editor.change_winners(f"change {key}", typing=True, **{key: value})


class SidePanel(Panel):
    def __init__(self, context: Context, role: Role) -> None:
        self._results = context.service(MatrixResults)
        super().__init__(context, context.document.changed, self._results.changed, context.service(Shelf).changed)
        self.side = SideList(context, role)
        self.for_winners = Contenders(context) if role == "attacker" else MapTarget(context)
        self._about = OneLine()
        self._about.setText("The profiles in Compare" if role == "attacker" else "The same in every cell")
        self.tools = framed(row(self.side.tools, self._about))
        self.setLayout(column(self.side, self.for_winners))

    def refresh(self) -> None:
        self._results.follow()
        parts = (self.side, self.for_winners)
        shown, hidden = parts if self.document.workspace.matrix.page == "matrix" else parts[::-1]
        hidden.hide()
        shown.refresh()
        shown.show()
        self.side.tools.setVisible(shown is self.side)
        self._about.setVisible(shown is not self.side)


class NotesPanel(Panel):
    """What can't be evaluated, and what is not applied."""

    def __init__(self, context: Context) -> None:
        self._results = context.service(MatrixResults)
        super().__init__(context, context.document.changed, self._results.changed)
        self.problems, self.left_out, self.other = Note("problem"), Note("warning"), Note()
        for note in (self.problems, self.left_out):
            note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(scrolling(column(self.problems, self.other, self.left_out, None, spacing=10, margin=10))))

    def refresh(self) -> None:
        results, setup = self._results, self.document.workspace.matrix
        results.follow()
        problems, notes = results.problems(), results.notes()
        self.problems.say("\n\n".join(problems))
        self.left_out.say("\n\n".join(notes))
        other = [] if notes or problems or results.pending else ["Every rule of these units is applied."]
        if setup.page == "matrix" and results.unarmed:
            names = listed([entrant.label for entrant in results.unarmed])
            other.append(f"No weapon for {listed(phases_of(setup), 'or')}, and so no row: {names}.")
        self.other.say("\n\n".join(other))

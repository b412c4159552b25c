"""Shows a unit for reading: its models, weapons, rules and abilities."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from desktop_app.model.army.applying.accounts import Account, account_alone
from desktop_app.model.army.applying.words import text_of
from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.basics.wording import SHORT_TITLES, listed
from desktop_app.model.library.wording import summary
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.theme import current_theme

_NARROW_LETTERS = 56  # Below this width, a weapon's name goes above its values.
_STYLE = """
h3 {{ margin: 0; }} p {{ margin: 6px 0 0 0; white-space: pre-wrap; }} p.close {{ margin: 1px 0 0 0; }}
table {{ margin-top: 10px; border-collapse: collapse; }}
td, th {{ padding: 2px 4px; border-bottom: 1px solid {0.line}; }}
td.above {{ border-bottom: none; padding-bottom: 0; }}
th {{ font-weight: normal; }} .value {{ white-space: nowrap; }}
th, .muted {{ color: {0.muted}; }}
.warning {{ color: {0.warning}; }} .rule {{ color: {0.accent}; }}
"""


class DatasheetView(QTextBrowser):
    _pages = ("", "")  # The markup for a wide view and for a narrow one.
    _narrow = False

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The unit's profiles")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(10)

    def show_unit(self, unit: Unit, game: str, place: str = "", warnings: Sequence[str] = ()) -> None:
        facts = " · ".join(filter(None, (summary(unit), place, GAMES[game].short_name)))
        accounts = (account_alone(each, game) for each in unit.abilities if not each.cost)
        before = [
            f"<h3>{escape(unit.name)}</h3><p class='close'>{_span(facts, 'muted')}</p>",
            *(f"<p>{_span(text, 'warning')}</p>" for text in warnings),
            _models(unit.models, game),
            f"<p>{_span(', '.join(unit.rules), 'rule')}</p>" if unit.rules else "",
        ]
        after = [
            *map(_ability, sorted(accounts, key=lambda each: each.verdict == "idle")),
            f"<p>{_span('Keywords: ' + ', '.join(unit.keywords), 'muted')}</p>" if unit.keywords else "",
        ]
        wide, narrow = (
            "".join([*before, *(_weapons(unit.weapons, kind, game, stacked) for kind in ("ranged", "melee")), *after])
            for stacked in (False, True)
        )
        self._show(wide, narrow)

    def show_message(self, text: str) -> None:
        self._show(page := f"<p>{_span(text, 'muted')}</p>", page)

    def _is_narrow(self) -> bool:
        return self.width() < _NARROW_LETTERS * self.fontMetrics().horizontalAdvance("0")

    def _show(self, wide: str, narrow: str) -> None:
        self._pages, self._narrow = (wide, narrow), self._is_narrow()
        self.document().setDefaultStyleSheet(_STYLE.format(current_theme()))
        self.setHtml(narrow if self._narrow else wide)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._narrow != self._is_narrow():
            self._show(*self._pages)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and any(self._pages):
            self._show(*self._pages)


def _span(text: str, look: str) -> str:
    return f"<span class='{look}'>{escape(text)}</span>" if text else ""


def _lines(*lines: str) -> str:
    return "<br>".join(filter(None, lines))


def _table(first: str, titles: Iterable[str], rows: Iterable[tuple[str, Sequence[str]]], stacked: bool = False) -> str:
    """A row is the markup of its first cell, and the text of the others."""
    head = "".join(f"<th class='value' width='8%'>{escape(SHORT_TITLES.get(title, title))}</th>" for title in titles)
    body = ""
    for name, values in rows:
        lead = f"<td class='above' colspan={len(values) + 1}>{name}</td></tr><tr><td>" if stacked else f"<td>{name}"
        body += f"<tr>{lead}</td>{''.join(map(_cell, values))}</tr>"
    return f"<table width='100%'><tr><th align=left>{first}</th>{head}</tr>{body}</table>" if body else ""


def _cell(text: str) -> str:
    return f"<td class='value' align=center>{escape(text) or '–'}</td>"


def _models(models: Sequence[Model], game: str) -> str:
    fields = GAMES[game].model_fields
    rows = (
        (
            _lines(escape(f"{model.count} × {model.name or 'Model'}"), _span(", ".join(model.rules), "rule")),
            [getattr(model, field) for field in fields],
        )
        for model in models
    )
    return _table("Models", fields.values(), rows)


def _weapons(weapons: Sequence[Weapon], kind: str, game: str, stacked: bool) -> str:
    shown = sorted((each for each in weapons if each.type == kind), key=lambda each: not each.enabled)
    fields = {
        field: title
        for field, title in GAMES[game].weapon_fields.items()
        if any(getattr(weapon, field) for weapon in shown)
    }
    rows = ((_weapon_name(weapon), [str(getattr(weapon, field)) for field in fields]) for weapon in shown)
    return _table(kind.capitalize(), fields.values(), rows, stacked)


def _weapon_name(weapon: Weapon) -> str:
    name = " – ".join(filter(None, (weapon.name or "Weapon", weapon.mode)))
    rules = [
        *weapon.rules,
        *([f"Only against {listed(weapon.only_against, 'or')}"] if weapon.only_against else []),
        *([f"Mortal wounds on {weapon.mortal}"] if weapon.mortal else []),
    ]
    return _lines(
        escape(f"{weapon.count} × {name}") if weapon.enabled else _span(f"{name} (off)", "muted"),
        _span(", ".join(rules), "rule" if weapon.enabled else "muted"),
        _span(f"Not applied: {', '.join(weapon.notes)}" if weapon.notes else "", "warning"),
    )


def _ability(account: Account) -> str:
    ability = account.ability
    looks = {"not read": "warning", "idle": "muted"}
    lines = [_span(line.words, "muted" if ability.off else looks.get(line.verdict, "rule")) for line in account.lines]
    text = f"<p class='close'>{_span(text_of(ability), 'muted')}</p>" if ability.text else ""
    off = _span("  turned off", "warning") * ability.off
    return f"<p><b>{escape(ability.title)}</b>{off}</p><p class='close'>{_lines(*lines)}</p>{text}"

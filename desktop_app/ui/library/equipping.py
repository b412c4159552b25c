"""The menus of what a unit's catalogue offers: its sizes, detachments and enhancements."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from desktop_app.model.army.edits import price_at, resize_unit, unit_size
from desktop_app.model.army.stratagems import stratagems_for
from desktop_app.model.army.swapping import legal_sizes
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import counted
from desktop_app.model.library.armies import collection_of
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import add_item, plain_caption

if TYPE_CHECKING:  # Importing it loads every reader.
    from desktop_app.files.importing.assembly.equipping import Equipping

Edit = Callable[[str, Unit], object]  # Takes the edit's label and the changed unit.


def add_catalogue_items(menu: QMenu, shelf: Shelf, unit: Unit, edit: Edit) -> None:
    if sizes := legal_sizes(unit):
        submenu = menu.addMenu("Size")
        for size in sizes:
            resized = partial(edit, "change count", resize_unit(unit, size))
            add_item(
                submenu, _priced(counted(size, "model"), price_at(unit, size)), resized, checked=size == unit_size(unit)
            )
    kind, _, game = collection_of(unit.origin).partition("-")
    if kind != "catalogues" or game not in GAMES:
        return
    if game in shelf.store.waiting():
        shelf.load_catalogues()
        add_item(menu, "Detachments and enhancements are loading", list, enabled=False)
    elif equipping := _equipping(shelf, unit):
        _add_detachments(menu, shelf, equipping, unit, game, edit)
        _add_enhancements(menu, equipping, unit, edit)


def _equipping(shelf: Shelf, unit: Unit) -> "Equipping | None":
    from desktop_app.files.importing import Catalogues
    from desktop_app.files.importing.assembly.equipping import Equipping

    entry = shelf.entry_of(unit)
    datasheets = shelf.store.loaded.get(entry.game, ()) if entry else ()
    return (
        Equipping(datasheets[entry.position], Catalogues(datasheets))
        if entry and entry.position < len(datasheets)
        else None
    )


def _add_detachments(menu: QMenu, shelf: Shelf, equipping: "Equipping", unit: Unit, game: str, edit: Edit) -> None:
    offered = [(each, [it for it in each.choices if it.kind == "detachment"]) for each in equipping.factions]
    offered = [(faction, choices) for faction, choices in offered if choices]
    if not offered:
        return
    chosen, submenu = (
        equipping.detachment_of(unit),
        menu.addMenu("Battle formation" if GAMES[game].has_warscrolls else "Detachment"),
    )

    def choose(faction: int, position: int | None) -> None:
        choice = None if position is None else offered[faction][1][position]
        stratagems = stratagems_for(shelf.stratagems.of(game), (choice.name,)) if choice else ()
        edit("choose detachment", equipping.with_detachment(unit, offered[faction][0], choice, stratagems))

    add_item(submenu, "None", partial(choose, 0, None), checked=not chosen)
    for number, (faction, choices) in enumerate(offered):
        place = submenu.addMenu(plain_caption(f"In an army of {faction.name}")) if number else submenu
        for position, choice in sorted(enumerate(choices), key=lambda each: each[1].name):
            add_item(place, choice.name, partial(choose, number, position), checked=choice.name == chosen)


def _add_enhancements(menu: QMenu, equipping: "Equipping", unit: Unit, edit: Edit) -> None:
    held, options = equipping.enhancement_of(unit), equipping.enhancements(unit)
    if not (held or options):
        return
    submenu = menu.addMenu("Enhancement")
    submenu.setToolTipsVisible(True)
    for option in (None, *options):
        chosen = partial(edit, "choose enhancement", equipping.with_enhancement(unit, option))
        text, tip = (_priced(option.name, option.points), option.abilities[0].text) if option else ("None", "")
        add_item(submenu, text, chosen, checked=(option and option.name) == (held and held.name), tip=tip)


def _priced(text: str, points: float | None) -> str:
    return f"{text}\t{points:g} points" if points else text

"""Leads from the wish for newer data, through its download, to what it changes in the user's armies."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from desktop_app.files.storage.library.downloads import Download, downloads_of
from desktop_app.model.army.stratagems import Stratagem, stratagems_for
from desktop_app.model.basics.wording import listed
from desktop_app.model.library.collection import Collection
from desktop_app.model.library.differences import ability_differences
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.freshness import held
from desktop_app.ui.library.shelf import Shelf

if TYPE_CHECKING:  # These load every reader and TLS, which start-up doesn't need.
    from desktop_app.files.storage.library.rereading import Reread
    from desktop_app.ui.library.arriving.downloading import DownloadDialog


class Updater(QObject):
    """A service of the context."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._shelf = context, context.service(Shelf)
        self._job = context.jobs.new_job("Checking your armies")

    def ask(self) -> None:
        """Offer all that there is. What the library has is ticked, or else the catalogues of the workspace's game."""
        self._shelf.load_catalogues()
        own = [*held(self._shelf), *(Download(game, "catalogues") for game in self._shelf.store.waiting())]
        self._offer(downloads_of(*GAMES), own or [Download(self._context.document.workspace.game, "catalogues")])

    def ask_for_stratagems(self, game: str) -> None:
        wanted = [Download(game, "stratagems")]
        self._offer(wanted, wanted)

    def get_catalogues(self, game: str, parent: QWidget, then: Callable[[], object]) -> None:
        """At once: the button that calls this says from where and how large."""
        from desktop_app.ui.library.arriving.downloading import DownloadDialog

        wanted = [Download(game, "catalogues")]
        dialog = DownloadDialog(self._context, parent, wanted, wanted)
        dialog.accepted.connect(then)
        dialog.open()
        dialog.start()

    def check_lists(self, game: str) -> None:
        """After catalogues were imported from a file. It speaks up only if an army would change."""

        def tell(armies: list["Reread"]) -> None:
            if any(each.newer for each in armies):
                self._tell({}, armies)

        self._reread([army for army in self._armies([game]) if army.list_text], tell)

    def _offer(self, offered: Sequence[Download], ticked: Sequence[Download]) -> None:
        from desktop_app.ui.library.arriving.downloading import DownloadDialog

        stratagems = {game: self._shelf.stratagems.of(game) for game in GAMES}
        dialog = DownloadDialog(self._context, self._context.window, offered, ticked)
        dialog.finished.connect(lambda: self._downloaded(dialog, stratagems))
        dialog.open()

    def _downloaded(self, dialog: "DownloadDialog", before: Mapping[str, Sequence[Stratagem]]) -> None:
        from desktop_app.files.storage.library.rereading import Reread

        if not dialog.kept:
            return
        self._context.notice.emit(f"The library has the newest {listed([each.title for each in dialog.kept])}.")
        lists = self._armies([each.game for each in dialog.kept if each.kind == "catalogues"])
        changes = {army.key: self._stratagem_changes(army, before[army.game]) for army in self._armies(list(GAMES))}
        others = [Reread(army, None, [], []) for army in self._armies(list(GAMES)) if changes[army.key]]
        others = [each for each in others if each.army not in lists]
        self._reread(lists, lambda armies: self._tell(changes, [*armies, *others]))

    def _stratagem_changes(self, army: Collection, before: Sequence[Stratagem]) -> list[str]:
        old, new = (stratagems_for(each, army.detachments) for each in (before, self._shelf.stratagems.of(army.game)))
        return ability_differences(old, new) if before else []

    def _armies(self, games: Sequence[str]) -> list[Collection]:
        return [self._shelf.collection(a.key) for a in self._shelf.armies() if a.kind == "army" and a.game in games]

    def _reread(self, armies: Sequence[Collection], then: Callable[[list["Reread"]], object]) -> None:
        from desktop_app.files.storage.library.rereading import reread

        work = partial(reread, armies, self._shelf.store, self._shelf.remembered.picks)
        self._job.start(work, then, self._context.warning.emit)

    def _tell(self, stratagems: Mapping[str, Sequence[str]], armies: Sequence["Reread"]) -> None:
        from desktop_app.ui.library.arriving.news import NewsDialog

        if armies:
            NewsDialog(self._context, armies, stratagems).open()

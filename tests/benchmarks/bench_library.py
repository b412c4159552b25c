"""What catalogues in the library cost the window: at start-up, when first shown, and for each key of a search.

It imports the catalogues in the folder that ODDSMITH_SAMPLES names.
"""

import gc
import os
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import best_times

SEARCHES = ("hevy wepon squad", "lord on foot", "dragn rider")


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from desktop_app.files.storage.library.arrivals import read_arrival
    from desktop_app.files.storage.library.catalogues import CatalogueStore
    from desktop_app.files.storage.library.folder import LibraryFolder
    from desktop_app.ui.shell.main_window import MainWindow
    from tests.ui.driving import panel, settle

    def opened(folder):
        window = MainWindow(folder)
        window.show()
        settle(window)
        return window

    def start(folder):
        opened(folder).deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def cpu(work, *arguments):
        before = time.process_time()
        work(*arguments)
        app.processEvents()
        return (time.process_time() - before) * 1000

    app = QApplication([])
    gc.disable()  # As in the app, where a timer collects.
    with tempfile.TemporaryDirectory() as name:
        empty, full = Path(name, "empty"), Path(name, "full")
        store = CatalogueStore(LibraryFolder(full / "library"))
        for path in sorted(Path(os.environ["ODDSMITH_SAMPLES"], "catalogues").glob("*.zip")):
            store.save(read_arrival(path, store, {}).revision)
        starts = best_times({folder: partial(start, folder) for folder in (empty, full)})
        window = opened(full)
        loading = cpu(panel, window, "Library")
        search = window.docks.panel("Library").search
        first, *keys = (cpu(search.setText, text[: end + 1]) for text in SEARCHES for end in range(len(text)))
        print(f"{sum(map(len, store.loaded.values())):,} datasheets of {len(store.loaded)} games")
        print("| What | Cost |\n|---|---:|")
        print(f"| Opening the window, against an empty library | {starts[full] / starts[empty]:.2f}× |")
        print(f"| Loading them, in the background | {loading:.0f} ms of CPU |")
        print(f"| A search's first key, which builds the index | {first:.0f} ms of CPU |")
        print(f"| Later keys, to the redrawn list: median, worst | {statistics.median(keys):.0f}, {max(keys):.0f} ms |")


if __name__ == "__main__":
    main()

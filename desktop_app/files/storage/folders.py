"""Where the user's data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Holds the settings, the library, the recovery file and the log. It may not exist yet."""
    chosen = os.environ.get("ODDSMITH_DATA")
    return Path(chosen) if chosen else user_data_path("Oddsmith", appauthor=False)

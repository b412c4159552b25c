"""Reads armies from rosters, text lists, catalogues, spreadsheets and Oddsmith's own JSON.

    catalogues = Catalogues(import_path(Path("catalogues.zip")).datasheets)
    army = import_text(pasted, catalogues)
    army = import_text(pasted, catalogues, picks={q.key: q.suggestions[0] for q in army.questions if q.suggestions})

A file that can't be used raises `InputError`. Long imports call `progress.checkpoint`.
"""

from desktop_app.files.importing.assembly.datasheets import Catalogues, Datasheet
from desktop_app.files.importing.assembly.results import GAME_PICK, Imported, Kind, Notice, Question
from desktop_app.files.importing.recognise import import_path, import_text
from desktop_app.model.army.units import Size

__all__ = [
    "GAME_PICK",
    "Catalogues",
    "Datasheet",
    "Imported",
    "Kind",
    "Notice",
    "Question",
    "Size",
    "import_path",
    "import_text",
]

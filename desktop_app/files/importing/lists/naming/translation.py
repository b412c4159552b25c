"""The official app translates some names of detachments and enhancements, and the catalogues have only English ones."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from desktop_app.files.importing.assembly import names

# The usual words for a body of troops and what it does, in Spanish, French, Italian and German, without accents.
_WORDS = {
    "host": "hueste ost schiera heer heerschar",
    "assault": "asalto assaut assalto angriff",
    "spearhead": "punta lance speerspitze",
    "covenant": "pacto pacte patto bund",
    "warband": "partida banda bande kriegerschar",
    "force": "fuerza forza streitmacht",
    "fleet": "flota flotte flotta",
    "swarm": "enjambre essaim sciame schwarm",
    "hunters": "cazadores chasseurs cacciatori jager",
    "lords": "senores seigneurs signori herren",
    "champions": "campeones paladines campioni",
    "brotherhood": "hermandad confrerie fratellanza bruderschaft",
    "strike": "golpe frappe colpo schlag",
    "army": "ejercito armee esercito",
    "court": "corte cour hof",
    "phalanx": "falange",
    "shield": "escudo bouclier scudo schild",
    "war": "guerra guerre krieg",
    "blood": "sangre sang sangue blut",
    "guard": "guardia garde wache",
}
_ENGLISH = {names.key(word): names.key(english) for english, words in _WORDS.items() for word in words.split()}
_SIGNS = re.compile(r"(?i)\d (?:puntos?|punkte|punti)\b|de détachement|^exporté")
_STEM = 4  # Words that begin with so many letters in common are taken to be related,
_ALIKE = 70  # and so are those whose spelling is this alike, out of 100.


def is_translated(lines: Iterable[str]) -> bool:
    return any(map(_SIGNS.search, lines))


def in_english(name: str, offered: Iterable[str]) -> str:
    """The one offered name of whose words at least half are in `name`, translated or related. Empty if none."""
    words = [_ENGLISH.get(word) or _by_sound(word) for word in names.words(name)]

    def is_there(word: str) -> bool:
        spelt = _by_sound(word)
        return any(each == word or each[:_STEM] == spelt[:_STEM] or fuzz.ratio(each, spelt) >= _ALIKE for each in words)

    def share(other: str) -> float:
        own = [word for word in names.words(other.partition(" (")[0]) if word != "of"]
        return sum(map(is_there, own)) / (len(own) or 1)

    shares = {each: share(each) for each in offered}
    top = max(shares.values(), default=0)
    best = [each for each in shares if shares[each] == top >= 0.5]
    return best[0] if len(best) == 1 else ""


def _by_sound(word: str) -> str:
    return word.replace("ph", "f").replace("th", "t").replace("y", "i")

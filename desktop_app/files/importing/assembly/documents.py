"""BattleScribe's tree, as XML or as JSON, behind one small interface.

A node is an lxml element or a dict. Both have `get` for attributes, and `parts` gives their lists of children. Nothing
is converted up front, because most of a catalogue is never looked at.
"""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from lxml import etree

from desktop_app.files.importing.assembly.archives import Unsafe
from desktop_app.files.user_files import parse_json
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, quote, tidy
from desktop_app.model.rules.games import GAMES

Node = Any
Parts = Mapping[str, Any]

KINDS = ("roster", "catalogue", "gameSystem")
TRUE = (True, "true")
# What reading a node raises when a file has the wrong kind of value in some place.
MALFORMED = (AttributeError, TypeError, ValueError, KeyError, IndexError, OverflowError, RecursionError)
# Four times the largest game's. It bounds the memory that the trees take.
MOST_NODES = 2_500_000

# Nothing needs it, and without it the names of the elements are quicker to get.
_NAMESPACE = re.compile(rb' xmlns="http://www\.battlescribe\.net/schema/\w+"')
_PROLOGUE = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->)*+", re.DOTALL)


class ParsedFile(NamedTuple):
    kind: str  # One of `KINDS`, or whatever else the file's root is.
    root: Node
    nodes: int = 0  # Roughly.

    @property
    def game(self) -> str | None:
        """By its system's id, or if it gives none, by that system's name."""
        is_system = self.kind == "gameSystem"
        if system := self.root.get("id" if is_system else "gameSystemId"):
            return next((game.key for game in GAMES.values() if game.system_id == system), None)
        name = fold(str(self.root.get("name" if is_system else "gameSystemName")))
        return next((game.key for game in GAMES.values() if game.system_name and fold(game.system_name) == name), None)


def read_document(text: str, most_nodes: int = MOST_NODES) -> ParsedFile | None:
    """The tree in `text`, or None if it is neither XML nor JSON. Other JSON has the kind "json"."""
    text = text.lstrip()
    if not re.match(r"[<{]|\[\s*[{\]]", text):  # An army list's first line may be in brackets too.
        return None
    is_xml = text.startswith("<")
    # Attributes and values take memory as elements do, but a real file has several to each element.
    elements, values = map(text.count, "<=" if is_xml else "{,")
    nodes = max(elements, values // 4)
    if nodes > most_nodes:
        raise Unsafe(f"There are more than the limit of {MOST_NODES:,} elements.")
    kind, root = _read_xml(text.encode(errors="replace")) if is_xml else _read_json(text)
    return ParsedFile(kind, root, nodes)


def _read_xml(data: bytes) -> tuple[str, Node]:
    prologue = _PROLOGUE.match(data)
    if prologue and data[prologue.end() : prologue.end() + 9].upper() == b"<!DOCTYPE":
        if b"<!ENTITY" in data:
            raise Unsafe("The XML defines entities, whose expansion can use up all memory. No real army file does.")
        raise InputError("This is a web page or other XML with a DOCTYPE, not a roster or a catalogue.")
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(_NAMESPACE.sub(b"", data, count=1), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"The XML is damaged or cut short: {error.msg}.") from None
    return _LOCAL_NAMES[str(root.tag)], root


def _read_json(text: str) -> tuple[str, Node]:
    try:
        value: Any = json.loads(text) if any(f'"{kind}"' in text for kind in KINDS) else None
    except (ValueError, RecursionError):
        value = None
    if _kind_of(value) is None:
        value = parse_json(text)  # Slower, but it forgives more and explains the rest.
    kind = _kind_of(value)
    return (kind, value[kind]) if kind else ("json", value)


def _kind_of(value: object) -> str | None:
    return next((kind for kind in KINDS if isinstance(value, dict) and isinstance(value.get(kind), dict)), None)


class _LocalNames(dict[str, str]):
    def __missing__(self, tag: str) -> str:
        name = tag.rpartition("}")[2]
        if len(self) < 1000:
            self[tag] = name
        return name


_LOCAL_NAMES = _LocalNames()


def parts(node: Node) -> Parts:
    """A node's lists of children by name, as in `parts(node).get("profiles", ())`."""
    if type(node) is dict:
        return node
    return {_LOCAL_NAMES[child.tag]: child for child in node[:]}  # A slice is quicker than lxml's iterator.


def text_of(node: Node) -> str:
    """The text of a characteristic or a description."""
    if type(node) is dict:
        node = node.get("$text")
    elif isinstance(node, etree._Element):
        node = "".join(node.itertext()).strip() if len(node) else node.text  # It may follow stray elements.
    return "" if node is None else str(node)


def name_of(node: Node) -> str:
    return tidy_name(node.get("name") or "")


@lru_cache(maxsize=16384)
def tidy_name(name: object) -> str:
    return tidy(str(name))


def number(value: Any, default: float = 0) -> float:
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        return default
    return result if -1e9 < result < 1e9 else default


def is_points(cost: Node) -> bool:
    return str(cost.get("name")).strip().lower() in ("pts", "points")


def refuse_game(kind: str, name: str) -> InputError:
    game = quote(name) if name else "a game that it doesn't name"
    older = ", an edition before the 4th" if name == "Age of Sigmar" else ""
    return unsupported(f"This {kind} is for {game}{older}.")


def unsupported(finding: str) -> InputError:
    return InputError(f"{finding} Oddsmith reads {'; '.join(game.name for game in GAMES.values())}.")

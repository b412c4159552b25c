"""Finds any entry, profile or rule of a set of catalogues by its id."""

from collections.abc import Sequence

from desktop_app.files.importing.assembly.documents import Node, parts

_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedProfiles", "sharedRules", "sharedInfoGroups")
_NESTED = ("selectionEntries", "selectionEntryGroups", "profiles", "rules", "infoGroups")
_NESTED_TAGS = ("{*}selectionEntry", "{*}selectionEntryGroup", "{*}profile", "{*}rule", "{*}infoGroup")


class Index:
    def __init__(self, files: Sequence[Node]) -> None:
        self.categories: dict[str, str] = {}
        self.characteristics: dict[str, str] = {}
        self.points_ids: set[str] = set()
        # By an entry's id: the fields of profiles that modifiers change on the condition that it is selected.
        self.changed_with: dict[str, set[str]] = {}
        self._nodes: dict[str, Node] = {}
        self._unsearched = list(files)
        for root in files:
            inside = parts(root)
            for name in _SHARED:
                self._nodes.update((node.get("id"), node) for node in inside.get(name, ()))
            self.categories.update((node.get("id"), node.get("name")) for node in inside.get("categoryEntries", ()))
            for profile_type in inside.get("profileTypes", ()):
                for node in parts(profile_type).get("characteristicTypes", ()):
                    self.characteristics[node.get("id")] = str(node.get("name"))

    def find(self, target_id: str | None) -> Node | None:
        if target_id is None:
            return None
        # Nearly all links lead to shared entries, so the nested ones are only indexed when one doesn't.
        while target_id not in self._nodes and self._unsearched:
            self._add_nested(self._unsearched.pop())
        return self._nodes.get(target_id)

    def category(self, link: Node) -> str | None:
        return self.categories.get(link.get("targetId")) or link.get("name")

    def _add_nested(self, root: Node) -> None:
        if type(root) is not dict:
            for node in root.iter(*_NESTED_TAGS):
                self._nodes.setdefault(node.get("id"), node)
            return
        pending = [node for name in (*_SHARED, *_NESTED, "entryLinks") for node in _listed(root.get(name))]
        for node in pending:
            if "targetId" not in node and isinstance(node.get("id"), str):
                self._nodes.setdefault(node["id"], node)
            for name in (*_NESTED, "entryLinks"):
                if name in node:
                    pending += _listed(node[name])


def _listed(value: object) -> list[Node]:
    return [node for node in value if type(node) is dict] if isinstance(value, list) else []

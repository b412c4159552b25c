"""Builds small rosters and catalogues of invented units, and writes them as XML, JSON or a zip."""

import io
import json
import zipfile

from lxml import etree

from desktop_app.model.rules.games import GAMES

SYSTEM_IDS = {key: game.system_id for key, game in GAMES.items()}


def profile(name, kind, **values):
    characteristics = [{"name": key, "typeId": key, "$text": str(text)} for key, text in values.items()]
    return {"id": f"{kind} {name}", "name": name, "typeName": kind, "characteristics": characteristics}


def body(name, toughness=4, save="3+", wounds=2, **more):
    return profile(name, "Unit", M='6"', T=toughness, Sv=save, W=wounds, **more)


def gun(name, keywords="-", attacks=2, strength=4, damage=1):
    return profile(
        name, "Ranged Weapons", Range='24"', A=attacks, BS="3+", S=strength, AP=-1, D=damage, Keywords=keywords
    )


def blade(name, keywords="-", attacks=3):
    return profile(name, "Melee Weapons", Range="Melee", A=attacks, WS="3+", S=5, AP="-", D=1, Keywords=keywords)


def ability(name, text):
    return profile(name, "Abilities", Description=text)


def costs(points):
    return [{"name": "CP", "typeId": "cp", "value": 1}, {"name": "pts", "typeId": "pts", "value": points}]


def named(*names):
    return [{"name": name} for name in names]


def selection(name, kind="upgrade", number=1, profiles=(), inside=(), **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "profiles": list(profiles),
        "selections": list(inside),
        **more,
    }


def carrying(weapon, number=1):
    return selection(weapon["name"], number=number, profiles=[weapon])


def roster(*units, game="40k-11"):
    force = {"name": "Army", "catalogueName": "Xenos - Tin Legion", "selections": list(units)}
    return {"roster": {"name": "Patrol", "gameSystemId": SYSTEM_IDS[game], "forces": [force]}}


def limits(name, least=None, most=None):
    bounds = {"min": least, "max": most}
    return [
        {"id": f"{name} {kind}", "type": kind, "value": value, "field": "selections", "scope": "parent"}
        for kind, value in bounds.items()
        if value is not None
    ]


def entry(name, kind="upgrade", least=None, most=None, profiles=(), inside=(), **more):
    """With no `kind`, a group."""
    node = {"id": name, "name": name, "constraints": limits(name, least, most), "profiles": list(profiles)}
    for child in inside:
        place = (
            "entryLinks" if "targetId" in child else "selectionEntries" if "type" in child else "selectionEntryGroups"
        )
        node.setdefault(place, []).append(child)
    return node | ({"type": kind} if kind else {}) | more


def link(target, least=None, most=None, kind="selectionEntry", **more):
    name = f"link to {target}"
    return {
        "id": name,
        "name": target,
        "targetId": target,
        "type": kind,
        "constraints": limits(name, least, most),
        **more,
    }


def modifier(kind, field, value, when=None, **more):
    """`when` is a condition's type, value, scope and what it counts."""
    node = {"type": kind, "field": field, "value": value, **more}
    if when:
        node["conditions"] = [dict(zip(("type", "value", "scope", "childId"), when, strict=True), field="selections")]
    return node


def catalogue(name, game="40k-11", **more):
    return {"catalogue": {"id": name, "name": name, "gameSystemId": SYSTEM_IDS[game], **more}}


def as_json(tree):
    return json.dumps(tree).encode()


def as_xml(tree):
    def element(tag, node):
        made = etree.Element(f"{{urn:example}}{tag}", nsmap={None: "urn:example"})
        for key, value in node.items():
            if key == "$text":
                made.text = value
            elif key == "description":
                made.append(element(key, {"$text": value}))
            elif isinstance(value, list):
                plural = element(key, {})
                plural.extend(element(key.replace("ies", "y").removesuffix("s"), child) for child in value)
                made.append(plural)
            else:
                made.set(key, json.dumps(value) if isinstance(value, bool) else str(value))
        return made

    return etree.tostring(element(*next(iter(tree.items()))), xml_declaration=True, encoding="UTF-8")


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(folder, data, name="file"):
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def armament(unit):
    """How many of each weapon, or mode, are switched on."""
    return {f"{each.name}/{each.mode}".rstrip("/"): each.count for each in unit.weapons if each.enabled}


def warnings_of(imported):
    return "\n".join(map(imported.describe, imported.warnings))


def tin_legion(game="40k-11"):
    """The files of a small game: its system, a library, and two factions with a unit of the same name."""
    kinds = [{"id": name, "name": name} for name in ("W", "A", "Keywords")]
    system = {
        "id": SYSTEM_IDS[game],
        "name": "The system",
        "profileTypes": [{"characteristicTypes": kinds}],
        "sharedRules": [{"id": name, "name": name, "description": "A rule."} for name in ("Feel No Pain", "Stealth")],
        "sharedSelectionEntryGroups": [
            entry("Crusade", None, inside=[entry("Relic", least=1, profiles=[gun("Relic")])])
        ],
    }
    lance = [gun("➤ Arc lance - low"), gun("➤ Arc lance - high", "Hazardous", strength=8)]
    weapons = [
        entry("Rivet gun", profiles=[gun("Rivet gun", "Rapid Fire 1")]),
        entry("Spanner", profiles=[blade("Spanner")]),
        entry("Arc lance", profiles=lance),
        entry("Lid", profiles=[ability("Lid", "The bearer has a 4+ invulnerable save.")]),
        entry(
            "Spare boiler",
            profiles=[ability("Spare boiler", "It lasts longer.")],
            modifiers=[modifier("increment", "W", 1, scope="model", affects="self.entries.profiles.Unit")],
        ),
        entry("Kite", inside=[entry("Kite gun", least=1, profiles=[gun("Kite gun")])]),
    ]
    extras = [link("Lid", 0, 1), link("Spare boiler", 0, 2), link("Kite", 0, 1)]
    troopers = [
        entry("Tinker w/ arc lance", "model", most=2, inside=[link("Arc lance", 1, 1), link("Spanner", 1, 1)]),
        entry("Tinker", "model", most=9, inside=[link("Rivet gun", 1, 1), link("Spanner", 1, 1), *extras]),
    ]
    big_spanner = entry("Foreman's spanner", least=1, profiles=[blade("Spanner", attacks=5)])
    tinkers = entry(
        "Tinkers",
        "unit",
        profiles=[body("Tinker", wounds=1), body("Foreman")],
        inside=[
            entry("Foreman", "model", 1, 1, inside=[link("Rivet gun", 1, 1), big_spanner]),
            entry("4-9 Tinkers", None, 4, 9, inside=troopers, defaultSelectionEntryId="Tinker"),
            link("Crusade", kind="selectionEntryGroup"),
        ],
        costs=costs(60),
        categoryLinks=named("Infantry", "Faction: Tin Legion"),
        modifiers=[
            modifier("set", "pts", 130, ("atLeast", 6, "Tinkers", "model")),
            modifier("append", "name", "(Veteran)", ("atLeast", 1, "roster", "campaign")),
        ],
        infoLinks=[
            link("Stealth", kind="rule", modifiers=[modifier("set", "hidden", True, ("lessThan", 1, "force", "night"))])
        ],
    )
    charm = entry("Lucky cog", profiles=[ability("Lucky cog", "Tin model only. The bearer has the Stealth ability.")])
    marshal = entry(
        "Clockwork Marshal",
        "model",
        profiles=[body("Clockwork Marshal", wounds=4) | {"modifiers": [modifier("increment", "W", 1)]}],
        inside=[
            entry("Gun", None, 1, 1, inside=[link("Rivet gun"), link("Arc lance")]),
            entry("Tongs and hammer", least=1, profiles=[blade("Tongs and hammer")]),
            entry("Enhancements", None, inside=[charm]),
            *extras,
        ],
        costs=costs(85),
        categoryLinks=named("Character"),
        infoLinks=[link("Feel No Pain", kind="rule", modifiers=[modifier("append", "name", "5+")])],
    )

    def wagon(name, toughness):
        guns = [link("Rivet gun", 2, 2)]
        return entry(
            "Wagon", "model", profiles=[body("Wagon", toughness, wounds=9)], inside=guns, costs=costs(70), id=name
        )

    return {
        "system.gst": {"gameSystem": system},
        "library.cat": catalogue(
            "Tin Legion - Library", game, library=True, sharedSelectionEntries=[*weapons, tinkers]
        ),
        "legion.cat": catalogue(
            "Xenos - Tin Legion",
            game,
            sharedSelectionEntries=[marshal, wagon("tin wagon", 9)],
            entryLinks=[link("Tinkers"), link("Clockwork Marshal"), link("tin wagon")],
        ),
        "raiders.cat": catalogue(
            "Rust Raiders", game, sharedSelectionEntries=[wagon("rust wagon", 7)], entryLinks=[link("rust wagon")]
        ),
    }


def moss_court():
    """The files of a small Age of Sigmar game."""

    def weapon(name, text):
        return [profile(name, "Melee Weapon", Atk=2, Hit="4+", Wnd="3+", Rnd="-", Dmg=1, Ability=text)]

    replaced = [modifier("set", "Twig min", 0, ("atLeast", 1, "parent", "Branch"))]
    arms = [
        entry("Branch", most=1, profiles=weapon("Branch", "Anit-Hero(+1 Rend"), defaultAmount="1,0"),
        entry("Twig", least=1, most=1, profiles=weapon("Twig", "**^^Crit (Mortal)^^**"), modifiers=replaced),
    ]
    sprites = entry(
        "Sprites",
        "unit",
        profiles=[profile("Sprites", "Unit", Health=1, Save="5+")],
        inside=[entry("Sprite", "model", 5, 5, inside=arms, defaultAmount="1,4")],
        categoryLinks=named("INFANTRY", "WARD (6+)"),
    )
    queen = entry(
        "Moss Queen (Scourge of Bogs)",
        "unit",
        profiles=[profile("Moss Queen", "Unit", Health=7, Save="4+"), *weapon("Sceptre", "-")],
    )
    links = [link("Sprites", costs=costs(90), entryLinks=[link("Reinforced")]), link(queen["id"], costs=costs(200))]
    shared = [sprites, queen, entry("Reinforced", most=1), entry("Lore of Moss", "unit")]
    return {
        "library.cat": catalogue("Moss Court - Library", "aos-4", library=True, sharedSelectionEntries=shared),
        "court.cat": catalogue("Moss Court", "aos-4", entryLinks=links),
    }


def download(files, write=as_xml):
    """A game's files as the zip that a player downloads."""
    return zipped({f"game-main/{name}": write(tree) for name, tree in files.items()} | {"game-main/README.md": "Hello"})

"""Finds the wargear that a list names on its unit's datasheet."""

from collections.abc import Iterable

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.characteristics import weapon_faults
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Gear, Option
from desktop_app.files.importing.assembly.results import Question
from desktop_app.files.importing.assembly.selections import Selection, weapon_identity
from desktop_app.files.importing.lists.items import Item, ItemKind
from desktop_app.files.importing.lists.model_kinds import spellings
from desktop_app.files.importing.lists.naming.lookup import MOST_SUGGESTIONS, Lookup
from desktop_app.files.importing.lists.naming.translation import in_english
from desktop_app.files.importing.lists.runs import Vocabulary, wargear_in
from desktop_app.model.army.units import Ability, Weapon
from desktop_app.model.basics.text import quote
from desktop_app.model.rules.games import GAMES

NOT_A_WEAPON = "Not a weapon"
NONE_OF_THESE = "None of these"


class Armoury(Vocabulary):
    def __init__(self, datasheet: Datasheet, lookup: Lookup) -> None:
        self.questions: list[Question] = []
        self.warnings: list[str] = []
        self._datasheet, self._lookup = datasheet, lookup
        options = [option for option in reversed(datasheet.options) if not option.model]
        self._weapons = {names.key(weapon.name) for weapon in datasheet.unit.weapons}
        self._wargear = {names.key(each.name): each for option in options for each in _parts(option)}
        self._wargear |= {names.key(" and ".join(option.name.split(" and ")[::-1])): option for option in options}
        self._wargear |= {names.key(_unlabelled(option.name)): option for option in options if not option.gear}
        self._wargear |= {names.key(option.name): option for option in options}
        self._models = {
            names.key(name): name for option in datasheet.options if option.model for name in spellings(option)
        }
        kinds = (ability for option in datasheet.options if option.model for ability in option.abilities)
        # Lists name some of what the unit has anyway.
        had = [datasheet.unit.name, *(each.name for each in (*datasheet.innate, *kinds))]
        self._had = {names.key(spelling) for name in had for spelling in (name, _unlabelled(name))}

    def usual_kit(self, model: Option, count: int) -> list[Selection]:
        """What `count` such models have if the list doesn't say."""
        kit = filter(None, (self._wargear.get(names.key(name)) for name in model.wargear))
        return self._armed_with(model.gear, count) + [replace(self._taken(each, count), children=[]) for each in kit]

    def classify(self, name: str) -> ItemKind:
        wanted = names.key(name)
        is_gear = wanted in self._weapons or wanted in self._wargear
        is_model = wanted in self._models
        return "" if is_gear == is_model else "gear" if is_gear else "model"

    def knows(self, name: str) -> bool:
        wanted = names.key(name)
        on_datasheet = any(wanted in each for each in (self._weapons, self._wargear, self._models, self._had))
        return on_datasheet or self._lookup.enhancement(name) is not None

    def is_weapon(self, name: str) -> bool:
        option = self._wargear.get(names.key(name))
        return names.key(name) in self._weapons or bool(option and option.gear)

    def may_be_gear(self, name: str) -> bool:
        return self.classify(name) == "gear" or name.endswith(")") or (not self.knows(name) and bool(self._near(name)))

    def model_meant(self, name: str) -> str:
        if picked := self._lookup.picks.get(self._question_key(name)):
            return picked if self.classify(picked) == "model" else ""
        near = [self._models[key] for key in names.misspelt(name, self._models)]
        if not near and len(self._near(name)) != 1:
            near = [each for each in self._models.values() if names.is_part(name, each)]
        if near:
            self._ask(name, f"{quote(name)} was taken to be {near[0]}.", near[:1])
        return near[0] if near else ""

    def wargear_list(self, items: list[Item], bearer: Option | None) -> list[Selection]:
        selections = [selection for item in items for selection in self._wargear_for(item, bearer)]
        # Some dialects name a drone, and then its gun as well.
        named = {weapon_identity(weapon) for each in selections if not each.children for weapon in each.weapons}
        for selection in selections:
            selection.children = [
                child for child in selection.children if named.isdisjoint(map(weapon_identity, child.weapons))
            ]
        return selections

    def _wargear_for(self, item: Item, bearer: Option | None) -> list[Selection]:
        if item.children:
            return self._with_contents(item, bearer)
        picked = self._lookup.picks.get(self._question_key(item.name))
        found = self._find(replace(item, name=picked) if picked else item, bearer)
        if found is None and item.kind == "setting":
            self.warnings.append(f"The catalogues have no choice {quote(item.name)} for it, so that is not applied.")
        elif found is None and picked not in (NOT_A_WEAPON, NONE_OF_THESE):
            found = self._find_in_parts(item, bearer)
            # In Age of Sigmar, what stands under a unit with no count is an upgrade.
            is_beside_warscroll = GAMES[self._lookup.game].has_warscrolls and bearer is None
            if found is None and (item.kind == "enhancement" or (is_beside_warscroll and not item.counted)):
                found = self._find_enhancement(item)
            elif found is None and is_beside_warscroll and all(each.enabled for each in self._datasheet.unit.weapons):
                # There is nothing to ask, but the list may be of an older warscroll.
                self.warnings.append(
                    f"Its warscroll offers no choice of {quote(item.name)}, so it has its usual weapons."
                )
            elif found is None:
                unknown = Selection(item.name, "upgrade", item.count, weapons=(Weapon(item.name, enabled=False),))
                found = self._find_roughly(item, bearer) or [unknown]
        return [Selection(item.name, "upgrade", abilities=(Ability(item.name),))] if found is None else found

    def _with_contents(self, item: Item, bearer: Option | None) -> list[Selection]:
        """What stands under wargear says what it holds. What stands under a weapon was indented by mistake."""
        wanted = names.key(item.name)
        option = self._wargear.get(wanted)
        holder = replace(option, choices=(*bearer.gear, *bearer.choices) if bearer else ()) if option else bearer
        inner = [selection for child in item.children for selection in self._wargear_for(child, holder)]
        own = [replace(self._taken(option, item.count), children=[])] if option else []
        if wanted in self._weapons and all(names.key(each.name) != wanted for each in item.children):
            own += self._armed_with(self._gear_called(wanted, bearer), item.count)
        elif option and not _stands_for_its_weapons(inner, option):
            own = [self._taken(option, item.count)]
        given = {ability.name for each in own for ability in each.abilities}
        for selection in (each for each in inner if each.abilities):
            if given.issuperset(ability.name for ability in selection.abilities):
                selection.abilities, selection.changes = (), ()
        return own + inner

    def _find(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        name = item.name.rpartition(": ")[2].partition(" (+")[0] if item.kind == "setting" else item.name
        wanted = names.key(name)
        option = self._wargear.get(wanted)
        if wanted in self._weapons and item.kind != "enhancement":
            found = self._armed_with(self._gear_called(wanted, bearer), item.count)
            # A selection may hold weapons under other names too, such as a pistol that comes with a blade.
            others = [each for each in option.gear if names.key(each.name) != wanted] if option else []
            return (
                [*found, replace(self._taken(option, item.count), children=self._armed_with(others, item.count))]
                if option
                else found
            )
        if option := option or self._lookup.enhancement(name):
            return [self._taken(option, item.count)]
        return [] if self._had & {wanted, names.key(item.name)} or wanted in self._models else None

    def _find_in_parts(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        """For "2 cannons (2x Cannon)" and "Shield (Aura)"."""
        outside, bracket, inside = item.name.partition(" (")
        if not bracket:
            return None
        for attempt in (
            wargear_in(Item(inside.removesuffix(")"), item.count, "gear"), self),
            [replace(item, name=outside)],
        ):
            if all(self.knows(part.name) for part in attempt):
                return [selection for part in attempt for selection in self._wargear_for(part, bearer)]
        return None

    def _find_enhancement(self, item: Item) -> list[Selection] | None:
        if option := self._lookup.near_enhancement(item.name):
            return [self._taken(option, item.count)]
        ours = self._lookup.our_enhancements
        likely = [name for name, option in ours.items() if option.detachment in self._lookup.detachments]
        guess = in_english(item.name, likely) if self._lookup.is_translated else ""
        outcome = f"{guess} was taken, as its name in English" if guess else "it is not applied"
        text = f"The catalogues have no enhancement {quote(item.name)}, so {outcome}."
        ranked = sorted(ours, key=lambda each: (each != guess, each not in likely, -names.likeness(item.name, each)))
        suggestions = (*ranked[:MOST_SUGGESTIONS], NONE_OF_THESE)
        self.questions.append(Question(self._question_key(item.name), text, item.name, suggestions))
        return [self._taken(ours[guess], item.count)] if guess else None

    def _offered(self) -> list[str]:
        weapons = (weapon.name for weapon in self._datasheet.unit.weapons)
        return list(
            {
                names.key(name): name
                for name in (*(each.name for each in self._wargear.values() if each.gear or each.abilities), *weapons)
            }.values()
        )

    def _near(self, name: str) -> list[str]:
        offered = {names.key(each): each for each in self._offered()}
        if slips := names.misspelt(name, offered):
            return [offered[slip] for slip in slips[:1]]
        weapons = [each for key, each in offered.items() if key in self._weapons]
        return [each for each in weapons if names.is_part(name, each) or names.is_part(each, name)]

    def _find_roughly(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        near = self._near(item.name)
        if len(near) == 1:
            text = f"{quote(item.name)} was taken to be {near[0]}."
        else:
            fault = "fits several weapons" if near else "is not"
            text = f"{quote(item.name)} {fault} on its datasheet, and is not applied."
        # A slip of the pen that can mean only one thing needs no answer.
        if len(near) != 1 or not names.is_slip(item.name, near[0]):
            self._ask(item.name, text, near)
        return self._find(replace(item, name=near[0]), bearer) if len(near) == 1 else None

    def _ask(self, name: str, text: str, near: list[str]) -> None:
        has_kinds = sum(model.count for model in self._datasheet.unit.models) > 1
        offered = dict.fromkeys((*self._offered(), *(self._models.values() if has_kinds else ())))
        ranked = sorted(offered, key=lambda each: (each not in near, -names.likeness(name, each)))
        self.questions.append(
            Question(self._question_key(name), text, name, (*ranked[:MOST_SUGGESTIONS], NOT_A_WEAPON))
        )

    def _question_key(self, name: str) -> str:
        return f"wargear: {self._datasheet.label}: {names.key(name)}"

    def _gear_called(self, wanted: str, bearer: Option | None) -> list[Gear]:
        """One profile for each type and mode of a weapon: the bearer's own, where models have different ones."""
        weapons = self._datasheet.unit.weapons
        everyone = [Gear(weapon.name, position) for position, weapon in enumerate(weapons)]
        for offered in ((*bearer.gear, *bearer.choices) if bearer else (), everyone):
            found: dict[tuple[str, str], Gear] = {}
            for gear in offered:
                if names.key(gear.name) == wanted and (weapon := self._weapon(gear)):
                    found.setdefault((weapon.type, weapon.mode), replace(gear, count=1))
            if found:
                return list(found.values())
        return []

    def _weapon(self, gear: Gear) -> Weapon | None:
        if gear.unchanged:
            return gear.unchanged
        weapons = self._datasheet.unit.weapons
        return next(
            (each for each in (*weapons[gear.position : gear.position + 1], *weapons) if each.name == gear.name), None
        )

    def _armed_with(self, gear: Iterable[Gear], number: int) -> list[Selection]:
        found = ((self._weapon(each), each.count) for each in gear)
        return [
            Selection(
                weapon.name,
                "upgrade",
                number,
                weapons=(replace(weapon, count=count, carriers=(), enabled=not weapon_faults(weapon)),),
            )
            for weapon, count in found
            if weapon
        ]

    def _taken(self, option: Option, number: int) -> Selection:
        weapons = self._armed_with(option.gear, number)
        return Selection(option.name, "upgrade", number, (), (), (), option.abilities, option.changes, weapons)


def _stands_for_its_weapons(listed: list[Selection], option: Option) -> bool:
    """Whether what is `listed` under wargear has any weapon that the wargear comes with, or is named for."""
    held = {weapon.name for each in listed for below in (each, *each.below()) for weapon in below.weapons}
    return any(gear.name in held for gear in option.gear) or any(names.is_part(name, option.name) for name in held)


def _unlabelled(name: str) -> str:
    """Without a label such as "(Aura)"."""
    return name.partition(" (")[0]


def _parts(option: Option) -> list[Option]:
    """A catalogue may offer a shield only as "Spear and shield", where a list names each."""
    changes = option.changes if len(option.abilities) == 1 else ()
    return [Option(_unlabelled(each.name), abilities=(each,), changes=changes) for each in option.abilities]

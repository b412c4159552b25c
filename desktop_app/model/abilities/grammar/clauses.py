"""Reads one sentence as a row of clauses, and gives each grant the conditions that govern it."""

from desktop_app.model.abilities.grammar import idle, mortals
from desktop_app.model.abilities.grammar.conditions import condition, selection
from desktop_app.model.abilities.grammar.cursor import DICE, Cursor, lowered, pattern, rule
from desktop_app.model.abilities.grammar.grants import grant
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    UNSAYABLE,
    Grant,
    Party,
    Roll,
    Scope,
    marked,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.names import name
from desktop_app.model.abilities.grammar.parties import CLAUSE_END, party, subject, unknown
from desktop_app.model.abilities.grammar.possessions import possessions
from desktop_app.model.abilities.grammar.stats import unsayable

_JOINT = r"[,;:.)]|and|but|then|or|in addition(?! to)|additionally|also|however|furthermore|finally|otherwise"
_NEXT_CLAUSE = rf"[,;:.]|\b(?:and|but|then)\b|{CLAUSE_END}"


class Sentence:
    """A condition governs the grants after it. One that follows grants with no pause governs those instead."""

    def __init__(self, cursor: Cursor, scope: Scope, place: int) -> None:
        self.cursor, self.place = cursor, place
        self.scope = scope  # What governs the next grant.
        self.grants: list[Grant] = []
        self.enables = False  # It has a player use, pick or roll something, on which the next sentences depend.
        self._unframed = scope  # The scope before "each time... makes an attack".
        self._open = 0  # The first grant that a trailing condition would govern.
        self._trailing = False  # No pause has come since the last main clause.
        self._closed = False  # A trailing condition has come since the last grant.
        self._before_result: Scope | None = None
        while not cursor.done:
            start = cursor.at
            self._clause()
            if cursor.at == start:
                cursor.at += 1

    def _clause(self) -> None:
        cursor = self.cursor
        start = cursor.at
        if joint := cursor.take(_JOINT):
            if joint[0].startswith("otherwise"):
                self.scope |= own_gate("otherwise")
            if joint[0].strip() == "or" and self.grants and not self._closed:
                self.scope |= marked("or")
            self._trailing = (
                self._trailing
                and bool(cursor.sees(r"(?:to a m|until|for the rest|unless|provided|instead|if|while)[^,:]*$"))
                and joint[0][0] == ","
            )
        elif self._aside():
            pass
        elif found := mortals.result(cursor):
            self._before_result = self._before_result or self.scope
            self.scope = self._before_result | found
            self._open, self._trailing = len(self.grants), False
        elif found := condition(cursor):
            self._govern(found)
        elif (grants := self._main_clause()) is not None:
            if self._closed or "or" in self.scope.marks:
                self._open = len(self.grants)
            self.grants += [one.given(self.scope)._replace(clause=cursor.since(start)) for one in grants]
            self._trailing, self._closed = True, False
        elif found := selection(cursor) or mortals.rolling(cursor, self.place + start) or _using(cursor):
            self.scope |= found
            if found.roll:
                self.scope, self._before_result = (
                    self.scope._replace(band=None, marks=self.scope.marks + ("rerolled",) * bool(self.scope.band)),
                    None,
                )
            self.enables, self._trailing = True, False
        else:
            self._left_over()

    def _aside(self) -> bool:
        cursor = self.cursor
        if match := cursor.take(r"(instead)(?! of)|as well(?! as)|too"):
            mark = marked("instead" if match[1] else "as well")
            self._govern(mark)
            return True
        if cursor.take(
            r"\(?to a (?:minimum|maximum) of [+-]?[01]\)?|instead of (?:only on )?(?:\[[^\]]*\]|an? ?\d|\d)\+?"
        ):
            return True
        if match := cursor.take(r"\([^()]*\)"):
            if idle.may_matter(match[0]) and not pattern(r"ward rolls cannot be made for th|cumulative").search(
                match[0]
            ):
                self.grants.append(unsayable()._replace(clause=cursor.since(match.start())))
            elif pattern(r"\((?:excluding|except|unless|if|but|only)").match(match[0]):
                self._govern(own_gate(cursor.since(match.start()).strip("()")))
            return True
        return False

    def _main_clause(self) -> list[Grant] | None:
        cursor = self.cursor
        found = grant(cursor)
        if found is None:
            found = mortals.harm(cursor)
        if found is None and self.grants:
            found = self._elliptic(cursor, self.grants[-1])
        return found

    @staticmethod
    @rule
    def _elliptic(cursor: Cursor, last: Grant) -> list[Grant] | None:
        """A clause that leaves out what the last one said: "..., or add 2", "...and has Stealth"."""
        if (match := cursor.take(rf"(?:add|subtract|by) ({DICE})(?! to| from)")) and last.phrase[:1] in ("+", "-"):
            if not match[1].isdigit():
                return [unsayable()]
            return [
                last._replace(
                    phrase=pattern(r"\d+").sub(match[1], last.phrase, 1), scope=last.scope | marked("instead")
                )
            ]
        if last.phrase.startswith("Overwatch") and (
            match := cursor.take(r"(?:on )?(?:unmodified hit rolls of )?([2-6])\+")
        ):
            return [Grant(f"Overwatch hits on {match[1]}+", "attack")]
        said = cursor.take(r"ha(?:s|ve)|gains?")
        if said or cursor.sees(r"(?:the |an? )?(?:\[|\d\+|feel no|ward)"):
            whose = Scope(
                holder=last.scope.holder,
                attacker=last.scope.attacker,
                weapons=last.scope.weapons,
                phase=last.scope.phase if last.on == "attack" else "",
            )
            found = possessions(cursor)
            return None if found is None else [one.given(whose) for one in found]
        return None

    def _govern(self, found: Scope) -> None:
        if self._trailing:
            self.grants[self._open :] = [one._replace(scope=one.scope | found) for one in self.grants[self._open :]]
            self._closed = self._closed or bool(found.gates or found.facts)
            if found.lasts:
                self.scope |= Scope(lasts=found.lasts)
            return
        if "frame" in found.marks and "that attack" not in found.marks and (found.attacker or found.target):
            if "frame" in self.scope.marks and self.grants:
                self.scope = self._unframed.unframed()
            self._unframed = self.scope
        self.scope |= found
        self._open = len(self.grants)

    def _left_over(self) -> None:
        """Words that no rule knows. They may be a change to damage, a condition, or about something else."""
        cursor = self.cursor
        start = cursor.at
        who = subject(cursor)
        cursor.take(r"you can \S+|\S+?(?=[,;:. ]|$)")
        cursor.skip_to(_NEXT_CLAUSE)
        words = cursor.since(start)
        low = lowered(words)
        if self._trailing and self.grants[self._open :]:
            scaling = pattern(r"^(?:for (?:each|every)|equal to|to a max|against|per\b|where|instead of)").match(
                low
            ) or idle.may_matter(words)
            self._govern(unknown(words) | (UNSAYABLE if scaling else ALWAYS))
        elif (
            idle.may_matter(words)
            and not self._harms_own(who, low)
            and not ("death" in self.scope.marks and "mortal" in low)
        ):
            self.grants.append(unsayable()._replace(clause=words).given(self.scope))
        elif pattern(r"^for (?:each|every)\b").match(low):
            self._for_each(start, low)
        elif (
            pattern(
                r"^(?:add(?:ing)?|subtract(?:ing)?|re-rolling) .*\b(?:roll|result|dice)s?\b|"
                r"^(?:adding|subtracting) \d|^roll .*(?:additional|instead)"
            ).match(low)
            and self.scope.roll
        ):
            self.scope |= Scope(roll=self.scope.roll._replace(dice=0))
            self.enables = True
        elif not idle.is_known_idle(words):
            self.scope |= own_gate() | unknown(words, who)._replace(gates=())
            self.enables = self.enables or bool(
                pattern(r"\b(?:can|must|may|select|pick|spend|discard|take)\b").search(low)
            )
            self._trailing = False
        else:
            self._open, self._trailing = len(self.grants), True

    def _for_each(self, start: int, low: str) -> None:
        cursor = self.cursor
        end, cursor.at = cursor.at, start
        found = mortals.for_each(cursor, Roll(0))
        cursor.at = max(end, cursor.at)
        per_unit = found and found.roll and found.roll.dice and not found.roll.per
        self.scope |= own_gate() if per_unit or "rare" in self.scope.marks else own_gate() | UNSAYABLE

    @staticmethod
    def _harms_own(who: Party | None, low: str) -> bool:
        ours = who is not None and who.side != "enemy"
        return ours and bool(
            pattern(r"\b(?:is|are) (?:automatically |immediately )?(?:slain|destroyed)|suffers?\b").search(low)
        )


@rule
def _using(cursor: Cursor) -> Scope | None:
    """ "This model can use this ability", "the Long Night is active for your army"."""
    if cursor.take("the") and (state := name(cursor)) and cursor.take("is active(?: for your army)?"):
        return shared_gate(state) | marked("declared")
    if (cursor.take("you") or party(cursor)) and cursor.take(
        r"(?:can|may) use (?:this|it|its|that)(?: (?:ability|enhancement|wargear))?"
    ):
        return own_gate()
    return None

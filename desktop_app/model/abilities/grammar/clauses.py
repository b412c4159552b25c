"""Reads one sentence as a row of clauses, and gives each grant the conditions that govern it."""

from desktop_app.model.abilities.grammar.cursor import Cursor, lowered, pattern
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    TEST_RESULTS,
    UNSAYABLE,
    Gate,
    Grant,
    Party,
    Roll,
    Scope,
    marked,
    own_gate,
)
from desktop_app.model.abilities.grammar.text import idle
from desktop_app.model.abilities.grammar.what import mortals
from desktop_app.model.abilities.grammar.what.grants import elliptic, grant
from desktop_app.model.abilities.grammar.what.stats import unsayable
from desktop_app.model.abilities.grammar.when.conditions import condition
from desktop_app.model.abilities.grammar.when.picks import selection, using
from desktop_app.model.abilities.grammar.who.parties import TIMES, note_mentions, subject
from desktop_app.model.abilities.grammar.who.states import unknown

_JOINT = (
    r"[,;:.)]|\((?=if |while |or |and |this is improved )|and/or|and|but instead(?=,)|but|then|or|"
    r"in addition(?! to)|additionally|also|however|furthermore|finally|"
    r"otherwise|immediately|-"
)
_NEXT_CLAUSE = rf"\b(?:and|but|then|or(?= you can)|{TIMES})\b|(?<=\bto )(?:re-roll|add|improve|subtract) |[,;:.]|$"
_NO_MATTER = (
    r"\(?to a (?:minimum|maximum) of [+-]?[01]\)?|"
    r"instead of (?:only on )?(?:\[[^\]]*\]|(?:an? )?(?:unmodified )?d?\d)\+?|"
    r"only(?=[.,]|$)|for (?:it|them)(?=[.,]|$)|even (?:if|though) [^,.]*"
)
_STACKS = "this effect is cumulative"
_CHANGE_TO_A_TEST = r"(?<=test, )(?:adding|subtracting) \d (?:to|from) [^,.:;]*"
# How a condition begins that has no "if": "in a turn in which it charged", "but only against...".
_ADVERBIAL = (
    r"(?:in|on|during|following|at|as|with|within|upon|from|only|once|should|not|against|excluding|except|other than|"
    r"for(?! the purposes))\b"
)
_SCALES = (
    r"for (?:each|every)\b|equal to|to a max|against|per\b|where\b|instead of|excluding|except|"
    r"other than|made\b|used\b|equipped|that targets?\b|of\b|inflicted"
)


class Sentence:
    """A condition governs the grants after it. One that follows grants with no pause governs those instead."""

    def __init__(self, cursor: Cursor, scope: Scope, place: int, earlier: Grant | None = None) -> None:
        self.cursor, self.place = cursor, place
        self._earlier = earlier  # The grant of the sentence before, if this one says what happens instead.
        self.scope = scope  # What governs the next grant.
        self.grants: list[Grant] = []
        self.enables = False  # It has a player use, pick or roll something, on which the next sentences depend.
        self.before_frame = scope  # The scope before "each time... makes an attack".
        self._before_result: Scope | None = None  # The scope before "on a 4+".
        self._before_test: Scope | None = None  # The scope before "if that test is passed".
        self._open = 0  # The first grant that a trailing condition would govern.
        self._trailing = False  # No pause has come since the last main clause.
        self._closed = False  # A trailing condition has come since the last grant.
        self._last_condition = ALWAYS
        self._waiting = ALWAYS  # Conditions that no main clause has followed yet.
        while not cursor.done and not cursor.spent:
            start = cursor.at
            self._clause()
            cursor.at = max(cursor.at, start + 1)
        if cursor.spent:
            self.grants.append(unsayable()._replace(clause=cursor.text))
        if not cursor.text.endswith(":"):
            self._govern_open(self._waiting)
        self._share_owners()
        if all(one.on != "nothing" for one in self.grants):
            self.grants += [
                unsayable()._replace(clause=words) for words in cursor.memory.skipped if idle.hides_a_grant(words)
            ]
        cursor.memory = cursor.memory._replace(skipped=())

    def _clause(self) -> None:
        cursor = self.cursor
        start = cursor.at
        if joint := cursor.take(_JOINT):
            self._joined(joint[0].strip())
        elif self._aside():
            pass
        elif found := mortals.result(cursor):
            self._on_result(found)
        elif found := condition(cursor):
            self._last_condition = found
            if found.is_test_result:
                self._leave_branch()
            self._govern(found)
        elif (grants := self._main_clause()) is not None:
            is_extra = cursor.sees("as well if") and cursor.text.endswith(", and ", 0, start)
            if self._closed or is_extra or "or" in self.scope.marks:
                self._open = len(self.grants)
            self.grants += [one.given(self.scope)._replace(clause=cursor.since(start)) for one in grants]
            self._trailing, self._closed, self._waiting = True, False, ALWAYS
        elif found := selection(cursor) or mortals.rolling(cursor, self.scope, self.place + start) or using(cursor):
            if found.roll:
                self.scope, self._before_result = self.scope._replace(band=None) | marked("just rolled"), None
            self.scope |= found
            self.enables, self._trailing, self._waiting = True, False, ALWAYS
        else:
            self._left_over()

    def _on_result(self, found: Scope) -> None:
        if self._trailing and self.cursor.sees(r"instead|\.|$"):
            self._govern_open(found)
            return
        self._before_result = self._before_result or self.scope
        self.scope = self._before_result | found
        self._open, self._trailing = len(self.grants), False

    def _leave_branch(self) -> None:
        """What held if a test was passed doesn't hold if it was failed."""
        self._before_test = self._before_test or self.scope
        gates = tuple(gate for gate in self._before_test.gates if gate not in TEST_RESULTS.values())
        if self.scope.is_test_result:
            self.scope = self.before_frame = self._before_test._replace(gates=gates)

    def _joined(self, joint: str) -> None:
        if joint == "otherwise":
            self.scope |= own_gate("otherwise")
        if joint in ("or", "and/or") and self.cursor.sees("if|while|when"):
            self._either(self.cursor)
        if joint == "or" and self.grants and not self._closed:
            self.scope |= marked("or")
        if joint in (",", ")") and self.cursor.sees(r"(?:as well|instead)(?:,? if|(?=[,.]))|to a m|or if"):
            return
        self._trailing = (
            self._trailing and joint == "," and self.cursor.text.endswith(("as well, ", "instead, "), 0, self.cursor.at)
        )

    def _either(self, cursor: Cursor) -> None:
        """ "If this, or if that" is one switch: the last condition no longer has to hold by itself."""
        last = self._last_condition

        def without(scope: Scope) -> Scope:
            gates = tuple(gate for gate in scope.gates if gate not in last.gates)
            return (
                scope._replace(gates=gates, facts=tuple(one for one in scope.facts if one not in last.facts))
                | own_gate()
            )

        start, memory = cursor.at, cursor.memory
        second = condition(cursor)
        if second is None or (self._trailing and not cursor.sees(r"\.|$")):  # The second has a grant of its own.
            cursor.at, cursor.memory = start, memory
        elif self._trailing:
            self.grants[self._open :] = [one._replace(scope=without(one.scope)) for one in self.grants[self._open :]]
        else:
            self.scope, self._waiting = without(self.scope), without(self._waiting)
            self.scope |= Scope(marks=second.marks)

    def _aside(self) -> bool:
        cursor = self.cursor
        if match := cursor.take(r"(instead)(?! of)|as well(?! as)|too"):
            self._govern(marked("instead" if match[1] else "as well"))
        elif cursor.take(r"instead of (?:d?\d|crit \([^()]*\))(?! ?\+)") and self.grants:
            self._govern(marked("instead"))
        elif match := cursor.take(r"\(?to a maximum of (\d{1,2}) mortal (?:wounds|damage)(?: in either case)?\)?"):
            self._govern_open(Scope(most=int(match[1])))
        elif cursor.take(_NO_MATTER) or (not self.scope.roll and cursor.take(_CHANGE_TO_A_TEST)):
            pass
        elif match := cursor.take(r"\((?!(?:once|twice) per [a-z ,]*\))[^()]*\)"):
            words = cursor.since(match.start()).strip("()")
            narrows = pattern(r"\((?:excluding|except|but not|to a max)").match(match[0])
            if (narrows or idle.narrows_the_attacks(words) or "not apply to" in words) and self._trailing:
                self._govern(UNSAYABLE)
            elif pattern(r"\((?:excluding|except|unless|but|only|provided)").match(match[0]):
                self._govern(own_gate(words))
            elif (idle.may_matter(words) and not idle.is_remark(words)) or (words == _STACKS and self.grants):
                self.grants.append(unsayable()._replace(clause=words))
        else:
            return False
        return True

    def _main_clause(self) -> list[Grant] | None:
        cursor = self.cursor
        found = mortals.variation(cursor, self.scope.roll) if self.scope.roll else None
        if found and self._waiting.gates == (Gate(),) and not self._waiting.facts:
            # The roll's own switch would hide a condition that has no words of its own.
            found = [one.given(own_gate("with its bonus")) for one in found]
        if found is None:
            found = grant(cursor)
        if found is None:
            found = mortals.harm(cursor)
        if found is None and (last := self.grants[-1] if self.grants else self._earlier):
            found = elliptic(cursor, last)
        return found

    def _govern(self, found: Scope) -> None:
        if self._trailing:
            self._govern_open(found)
            self._closed = self._closed or bool(found.gates or found.facts)
            if found.lasts:
                self.scope |= Scope(lasts=found.lasts)
            return
        if "frame" in found.marks and "that attack" not in found.marks and (found.attacker or found.target):
            # "Each time it makes a ranged attack, if it targets..." is still about that attack.
            same = found.attacker == self.scope.attacker and found.target and not self.scope.lasts
            if "frame" in self.scope.marks and (self.grants or (found.attacker and self.scope.attacker and not same)):
                self.scope = (self.before_frame if self.grants else self.scope).unframed()
            self.before_frame = self.scope

        self.scope |= found
        self._waiting |= found
        self._closed = True

    def _govern_open(self, found: Scope) -> None:
        self.grants[self._open :] = [one._replace(scope=one.scope | found) for one in self.grants[self._open :]]

    def _share_owners(self) -> None:
        """In "add 1 to the Attacks and add 2 to the Strength of its melee weapons", both are of those weapons."""
        for place in reversed(range(len(self.grants) - 1)):
            first, second = self.grants[place], self.grants[place + 1].scope
            if first.on == "attack" and "ownerless" in first.scope.marks and "attack" not in first.scope.marks:
                owner = Scope(
                    attacker=second.attacker, target=second.target, weapons=second.weapons, phase=second.phase
                )
                self.grants[place] = first._replace(scope=first.scope | owner)

    def _left_over(self) -> None:
        """Words that no rule knows. They may be a change to damage, a condition, or about something else."""
        cursor = self.cursor
        start = cursor.at
        who = subject(cursor)
        cursor.take(r"you can [\w-]+|[^,;:. ]+")
        cursor.skip_to(_NEXT_CLAUSE)
        note_mentions(cursor, start)
        words = cursor.since(start)
        low = lowered(words)
        if self._trailing and self.grants[self._open :]:
            scales = (
                pattern(_SCALES).match(low)
                or idle.may_matter(words)
                or pattern(r"\bweapons?\b|'s (?:\w+ )?attacks").search(low)
            )
            self._govern(unknown(words) | (UNSAYABLE if scales else ALWAYS))
            return
        if pattern(r"for (?:each|every)\b").match(low):
            self._for_each(start)
            return
        if pattern(_ADVERBIAL).match(low) and not idle.may_matter(words):
            narrows = pattern(r"(?:not )?against|excluding|except|other than").match(low)
            self._govern(unknown(words) | (UNSAYABLE if narrows else ALWAYS))
            return
        if pattern(r"you can (?:spend|discard) ").match(low):
            self.scope |= marked("paid") | own_gate()
        if self._matters(words, who):
            self.grants.append(unsayable()._replace(clause=words).given(self.scope))
        elif (
            self.scope.roll
            and pattern(
                r"(?:add|subtract|(?:you can )?re-roll|roll|double).*\b(?:rolls?|results?|dice|d6|number)\b|"
                r"to a max(?!.* (?:tokens|points))"
            ).match(low)
            and not idle.is_known_idle(words)
        ):
            self.grants.append(Grant("", "variation", self.scope, words))
        elif not idle.is_known_idle(words):
            self.scope |= own_gate()
            self.enables = self.enables or bool(
                self.scope.lasts
                or pattern(r"\b(?:can|must|may|select|pick|spend|discard|take|is|becomes?)\b").search(low)
            )
        else:
            self.enables = self.enables or bool(pattern(r"\b(?:spend|discard|tests?)\b").search(low))
        # "Has Stealth and can run while..." may mean both; with a comma between, it means only the second.
        if self._closed or "," in cursor.text[max(0, start - 6) : start] or not cursor.sees("while"):
            self._open = len(self.grants)
        self._trailing, self._waiting = bool(self.grants) and not self.enables, ALWAYS

    def _matters(self, words: str, who: Party | None) -> bool:
        if (
            self._earlier
            and not self.grants
            and not idle.is_known_idle(words)
            and pattern(r"(?<!spend )(?<!discard )\d(?![\d\"])").search(words)
        ):
            return True
        if not self.grants and pattern(r"makes an? (?:\w+ )?attack").match(words):  # A second trigger.
            return "frame" in self.scope.marks
        if "die" in self.scope.marks and idle.changes_a_die(words):
            return True
        if "death" in self.scope.marks and ("mortal" in lowered(words) or "not remove" in self.cursor.lowered):
            return False
        return idle.may_matter(words) and not idle.harms_own_side(words, who and who.side)

    def _for_each(self, start: int) -> None:
        """For each unit, the clause is about one of them. For each of anything else, it scales with their number."""
        cursor = self.cursor
        end, cursor.at = cursor.at, start
        found = mortals.for_each(cursor, Roll(0))
        cursor.at = max(end, cursor.at)
        per_unit = found and found.roll and found.roll.dice and not found.roll.per
        self.scope |= own_gate() if per_unit or "rare" in self.scope.marks else own_gate() | UNSAYABLE

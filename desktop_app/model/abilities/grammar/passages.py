"""Reads a whole text: what each sentence inherits from those before it, from its list and from its heading."""

from desktop_app.model.abilities.grammar.clauses import Sentence
from desktop_app.model.abilities.grammar.conditions import phase_of, picking
from desktop_app.model.abilities.grammar.cursor import Cursor, Memory, lowered, pattern
from desktop_app.model.abilities.grammar.layout import Line
from desktop_app.model.abilities.grammar.meaning import ALWAYS, Grant, Party, Scope, own_gate
from desktop_app.model.abilities.grammar.names import title
from desktop_app.model.abilities.grammar.parties import party, unknown
from desktop_app.model.abilities.grammar.possessions import possessions

_OPTIONS = r"\b(?:following|below|listed)\b"
_CHOOSES = (
    r"\b(?:select|pick|choose|use|gain|apply|activate|ha(?:s|ve))s? (?:either |"
    r"only )?(one|1|up to \w+|two|2|three|an?)\b"
)
_RESTRICTION = r"(?:[^.,]|,(?= [A-Z]))* only(?: \([^()]*\))?\.?$"
_CONTINUES = (
    r"then\b|if (?:you|it|they|he|she|this \w+|that \w+|the bearer) (?:do|does|did)\b|"
    r"when (?:you do|it does|doing so)|to do so|on an? \d|for each \d|until|for the rest|if it is picked"
)


class Passage:
    def __init__(self, sigmar: bool, kind: str) -> None:
        self.sigmar, self.kind = sigmar, kind
        self.grants: list[Grant] = []
        self._memory = Memory()
        self._whole = own_gate() if kind in ("stratagem", "spell", "prayer") else ALWAYS  # Governs all the text.
        self._part = ALWAYS  # Governs what stands under the present heading.
        self._leads: list[Scope] = []  # Of the lines that lead into the present list.
        self._standing = ALWAYS  # Of the last sentence that used, picked or rolled something.
        self._last = ALWAYS  # Of the last sentence.
        self._last_granted = False
        self._frame = ALWAYS  # Of the last grant that said whose it is.
        self._offer: Scope | None = None  # Governs the options that a sentence has announced.
        self._offer_depth = 0
        self._receiver: Party | None = None  # Whoever gets the abilities under the headings.
        self._banded = ALWAYS  # The last result of a roll, which "then" goes on from.
        self._choices: list[Grant] = []
        self._count = 0
        self._previous_item = 0

    def read(self, line: Line) -> None:
        if line.field not in ("", "effect", "declare"):
            self._header(line.field, " ".join(line.sentences))
            return
        if line.heading and not line.depth:
            self._leads.clear()
        del self._leads[line.depth :]
        lead = self._leads[-1] if self._leads else ALWAYS
        if line.heading:
            self._begin_part(line)
        elif (
            line.depth
            and self._offer
            and not self._part.option.strip("#0123456789")
            and line.depth == self._offer_depth + 1
        ):
            self._part = self._offer | Scope(option=f"#{self._count}")
            self._hand_over()
        elif not line.depth and self._part.option.startswith("#"):
            self._part, self._offer = ALWAYS, None
        first = len(self.grants)
        for place, words in enumerate(line.sentences):
            self._sentence(words, lead, line, fresh=not place)
        self._previous_item = first
        if line.field == "declare":
            self._whole |= self._last.unframed() | self._standing.unframed()
        leading = not line.sentences or line.sentences[-1].endswith(":")
        self._leads += [lead] * (line.depth - len(self._leads)) + [self._last if leading and line.sentences else lead]

    def _header(self, field: str, words: str) -> None:
        low = lowered(words)
        if field in ("timing", "when"):
            reaction = field == "when" or "reaction" in low
            moment = phase_of(words.partition(",")[0] if field == "when" and phase_of(words) == "" else words)
            self._whole |= Scope(
                moment="" if "reaction" in low and "fight" in low else moment,
                marks=("charge",) if "charge" in low else (),
            )
            if reaction:
                self._whole |= own_gate() | Scope(marks=tuple(set(unknown(words).marks) & {"death", "struck"}))
                self._mention(words)
            elif pattern(r"\bper\b").search(low):
                self._whole |= own_gate()
        elif field in ("target", "used by"):
            self._whole |= own_gate()
            cursor = Cursor(words, self._memory, self.sigmar)
            cursor.take("that|those")
            if not cursor.sees("the unit") and picking(cursor) and (picked := cursor.memory.subject):
                if picked.side != "enemy" or "from your army" in low:
                    picked = picked._replace(side="friends")
                    cursor.memory = cursor.memory._replace(
                        yours=picked, this=picked if field == "target" else cursor.memory.this
                    )
                    cursor.remember(picked)
                self._memory = cursor.memory
                self._whole |= Scope(marks=("death",) if pattern(r"was (?:just )?destroyed").search(low) else ())
        else:
            self._whole |= own_gate()

    def _mention(self, words: str) -> None:
        """Notes the party that a trigger names, for "that unit" to point at."""
        if match := pattern(r"\b(?:an?|any) (?:friendly|enemy|unit)\b").search(lowered(words)):
            cursor = Cursor(words, self._memory, self.sigmar)
            cursor.at = match.start()
            if found := party(cursor):
                cursor.remember(Party(found.side, found.only, own_gate()))
                self._memory = cursor.memory

    def _begin_part(self, line: Line) -> None:
        heading = title(line.heading)
        if self._offer is not None:
            self._part = self._offer | Scope(option=heading)
        else:
            self._part = ALWAYS
        self._standing = self._last = self._frame = ALWAYS
        self._hand_over()

    def _hand_over(self) -> None:
        if self._receiver:
            self._memory = self._memory._replace(this=self._receiver, subject=self._receiver)

    def _sentence(self, words: str, lead: Scope, line: Line, fresh: bool) -> None:
        self._count += 1000
        low = lowered(words)
        if low.endswith(("only.", "only", ").")) and pattern(_RESTRICTION).match(words):
            return
        scope = self._whole | self._part | lead | self._inherited(low, line, fresh)
        if low.startswith("or: "):
            words, either = words[4:], Scope(choice="or") | own_gate()
            earlier = self.grants[self._previous_item :]
            self.grants[self._previous_item :] = [
                one if one.scope.choice else one.given(either | Scope(option="#0")) for one in earlier
            ]
            scope |= either | Scope(option=f"#{self._count}")
        if self._chosen_ability(words, low, scope):
            return
        cursor = Cursor(words, self._memory, self.sigmar)
        sentence = Sentence(cursor, scope, self._count)
        self._memory = cursor.memory
        grants = [self._completed(one) for one in sentence.grants]
        self.grants += grants
        said = [one for one in grants if one.on in ("attack", "body")]
        if said and (
            sentence.grants[0].scope.attacker or sentence.grants[0].scope.target or sentence.grants[0].scope.holder
        ):
            self._frame = said[0].scope
        self._last, self._last_granted = sentence.scope, bool(said)
        if sentence.scope.roll:
            self._banded = Scope(band=sentence.scope.band or self._banded.band)
        if pattern(_OPTIONS).search(low):
            self._announce(low, sentence.scope, line)
        elif sentence.enables:
            self._standing = sentence.scope.unframed()
        if not line.depth and not self._part.option and self._offer:
            self._note_receiver()

    def _inherited(self, low: str, line: Line, fresh: bool) -> Scope:
        if pattern(_CONTINUES).match(low) and not (
            fresh and line.depth and not pattern(r"on an? \d|for each \d").match(low)
        ):
            last = self._last.unframed() | (self._banded if self.sigmar and low.startswith("then") else ALWAYS)
            if pattern(r"on an? \d|for each \d").match(low):
                return self._standing._replace(band=None)
            if self._last_granted and low.startswith(("until", "for the rest")):
                return self._standing
            return self._standing | last
        adds = pattern(r"(?:in addition|additionally), (?!while|once|at the|in your)(each time|if)?").match(low)
        if adds and (self._last_granted or self._last.lasts or not adds[1]):
            return self._standing | self._last.unframed()
        if fresh and not line.field and not pattern(r"\buntil\b").search(low):
            self._standing = ALWAYS
        return self._standing

    def _completed(self, grant: Grant) -> Grant:
        """A grant that doesn't say whose attack it is about is about the last one."""
        scope = grant.scope
        if grant.on not in ("attack", "body"):
            return grant
        dangling = not (scope.attacker or scope.holder) and (not scope.target or "that attack" in scope.marks)
        follows = "instead" in scope.marks or "as well" in scope.marks
        frame = self._frame
        if dangling and frame is not ALWAYS:
            if not follows:
                frame = frame._replace(marks=tuple(mark for mark in frame.marks if mark != "instead"))
            if frame.target and scope.target and scope.target.side == frame.target.side:
                scope = scope._replace(target=scope.target.given(frame.target.scope))
            return grant._replace(scope=frame | scope)
        if follows and frame is not ALWAYS:
            same = (scope.attacker or scope.holder or frame.holder) == (frame.attacker or frame.holder)
            return grant.given(frame._replace(holder=None, weapons=()) if same and frame.attacker else frame.unframed())
        return grant

    def _announce(self, low: str, scope: Scope, line: Line) -> None:
        """A sentence that points at what stands below it: options, results, or abilities that it hands out."""
        chooses = pattern(_CHOOSES).search(low)
        self._note_receiver()
        if not chooses and pattern(
            r"(?:ha(?:ve|s)|gains?) the following|following (?:effects|rules|abilities) appl|apply the following"
        ).search(low):
            self._offer = None
            self._hand_over()
            if not line.field:
                self._standing = scope.unframed()
            return
        single = chooses and chooses[1] in ("one", "1", "a", "an") and not pattern(r"\btwo\b|one or more").search(low)
        self._offer = (
            scope._replace(band=None, option="") | own_gate() | Scope(choice=f"#{self._count}" if single else "")
        )
        self._offer_depth = line.depth
        self._standing = ALWAYS

    def _note_receiver(self) -> None:
        if (
            self.kind in ("army rule", "detachment rule", "battle trait", "battle formation")
            or self._memory.this.side == "friends"
        ):
            found = next(
                (one for one in self._memory.mentioned if one.side != "self" and "anyone" not in one.scope.marks), None
            )
            self._receiver = found or self._receiver

    def _chosen_ability(self, words: str, low: str, scope: Scope) -> bool:
        """ "Select [LANCE] or [PRECISION]. Its weapons have the selected ability." """
        if match := pattern(
            r"\b(?:select|pick|choose) (?:either |"
            r"one of the following(?: weapon)? abilities: )?(?=(?:the )?(?:\[|crit))"
        ).search(low):
            cursor = Cursor(words, self._memory, self.sigmar)
            cursor.at = match.end()
            self._choices = possessions(cursor) or []
            if self._choices:
                before = Cursor(words[: match.start()].removesuffix("you can "), self._memory, self.sigmar)
                self._last = self._standing = Sentence(before, scope, self._count).scope | own_gate()
                self._memory = before.memory
                return True
        elif self._choices and (match := pattern(r"ha(?:ve|s) (?:that|the selected|the chosen) ability").search(low)):
            cursor = Cursor(f"{words[: match.start()]}have [LANCE]{words[match.end() :]}", self._memory, self.sigmar)
            for one in Sentence(cursor, scope, self._count).grants:
                stand_in = one.phrase == "Lance"
                self.grants += [choice.given(one.scope) for choice in self._choices] if stand_in else [one]
            return True
        return False

"""Reads a whole text: what each sentence inherits from those before it, from its list and from its heading."""

from desktop_app.model.abilities.grammar.clauses import Sentence
from desktop_app.model.abilities.grammar.cursor import Cursor, Memory, lowered, pattern
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    Fact,
    Gate,
    Grant,
    Party,
    Scope,
    marked,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.text import idle
from desktop_app.model.abilities.grammar.text.layout import Line
from desktop_app.model.abilities.grammar.what.possessions import possessions
from desktop_app.model.abilities.grammar.what.stats import unsayable
from desktop_app.model.abilities.grammar.when.conditions import opposite_of
from desktop_app.model.abilities.grammar.when.headers import read_header
from desktop_app.model.abilities.grammar.who.names import title
from desktop_app.model.abilities.grammar.who.parties import party
from desktop_app.model.abilities.grammar.who.strikes import strikes

_ARMY_WIDE = ("army rule", "detachment rule", "battle trait", "battle formation")
_POINTS_BELOW = (
    r"\b(?:following(?! (?:units|are|is|apply to|conditions|keywords))|"
    r"below(?! (?:its|their|half|starting))|listed|corresponding|corresponds|"
    r"select one [\w' -]{1,40} ability(?= ?\.?$))\b"
)
_CHOOSES = (
    r"\b(?:select|pick|choose|use|gain|apply|activate|ha(?:s|ve))s? (?:either |"
    r"only )?(one|1|up to \w+|two|2|three|an?)\b"
)
_ONE_RESULT = (
    r"\broll.*(?:correspond|compare the result)[^.]*\.?$|correspond[^.]*roll[^.]*\.?$|"
    r"pick[^.]* or [^.]*correspond[^.]*$"
)
_HANDS_OUT = r"(?:ha(?:ve|s)|gains?) the following|following (?:effects|rules|abilities) appl|apply the following"
_RESULT = r"on an? \d|for each \d"
_GOES_ON = (
    r"then\b|if (?:you|it|they|he|she|this \w+|that \w+|the bearer) (?:do|does|did)\b|when (?:you do|it does|doing so)|"
    r"to do so|if it is picked"
)
_LASTING = r"until|for the rest"
_CUMULATIVE = r"(?:this effect is|multiple times and the effects are) cumulative(?! with)"
_COSTS = r"\b(?:must|cannot|allocate|destroyed|spend|inflict)\b"


class Passage:
    def __init__(self, sigmar: bool, kind: str) -> None:
        self.sigmar, self.kind = sigmar, kind
        self.grants: list[Grant] = []
        self._memory = Memory()
        self._whole = own_gate() if kind in ("stratagem", "spell", "prayer") else ALWAYS  # Governs all the text.
        self._part = ALWAYS  # Governs what stands under the present heading or option.
        self._leads: list[Scope] = []  # Of the lines that lead into the present list.
        self._standing = ALWAYS  # Of the last sentence that used, picked or rolled something.
        self._last = ALWAYS  # Of the last sentence.
        self._last_granted = False
        self._before_frame = ALWAYS  # Of the last sentence, as far as its "each time".
        self._rolled = ALWAYS  # The last roll, and its last result.
        self._frame = ALWAYS  # Of the last grant that said whose it is.
        self._offer: Scope | None = None  # Governs the options that a sentence has announced.
        self._offer_depth = 0
        self._listed = False  # The present part is an item of a list, and ends with it.
        self._receiver: Party | None = None  # Whoever gets the abilities under the headings.
        self._said = ""  # The text so far.
        self._line_start = 0  # The first grant of the line before.

    def read(self, line: Line) -> None:
        if line.field not in ("", "effect", "declare"):
            scope, self._memory = read_header(line.field, Cursor(" ".join(line.sentences), self._memory, self.sigmar))
            self._whole |= scope
            if line.field.endswith(("cost", "points", "condition", "keywords")):  # These may stand after the effect.
                self.grants = [one.given(scope) for one in self.grants]
            if pattern(r"You declared .* for this unit").search(line.sentences[0] if line.sentences else ""):
                self._frame = Scope(attacker=self._memory.this)
            return
        del self._leads[line.depth :]
        lead = self._leads[-1] if self._leads else ALWAYS
        self._enter(line)
        if self._part.option and (self._part.choice != lead.choice or self._part.title == lead.option):
            # A pick within an option has options of its own.
            lead = lead._replace(option="", choice="")
        first = len(self.grants)
        for place, words in enumerate(line.sentences):
            self._sentence(words, lead, line, fresh=not place)
        self._line_start = first
        if self._is_bare_option(self._part):
            self.grants[first:] = map(self._as_outer_option, self.grants[first:])
        if line.field == "declare":
            self._whole |= (self._last.unframed() | self._standing)._replace(roll=None, band=None)
        leads_in = line.sentences and line.sentences[-1].endswith(":")
        self._leads += [lead] * (line.depth - len(self._leads)) + [self._last if leads_in else lead]

    def _is_bare_option(self, scope: Scope) -> bool:
        """Whether it is one of several that exclude each other, and gives nothing but for a pick of its own."""
        place = scope.choice, scope.option
        return all(place) and all((one.scope.choice, one.scope.option) != place for one in self.grants)

    def _as_outer_option(self, grant: Grant) -> Grant:
        """What is picked within an option excludes the other options too."""
        scope, outer = grant.scope, self._part
        if scope.choice != "or":
            return grant
        name = "" if outer.option.startswith("#") else outer.option
        inner = Scope(title=name, option=f"#{outer.option} {scope.option}", choice=outer.choice)
        return grant._replace(scope=scope | inner)

    def _enter(self, line: Line) -> None:
        """Begins an option, or leaves one."""
        heading, unnamed = title(line.heading), self._part.option.startswith("#")
        if heading:
            self._listed = bool(line.depth and line.sentences)
            if self._offer:
                self._part = self._offer | Scope(option=heading)
            else:  # A part that the text has already named is a state that something else turns on.
                self._part = (
                    shared_gate(heading)
                    if lowered(heading) in self._said and self.kind in _ARMY_WIDE and not self._receiver_named()
                    else Scope(title=heading if self._receiver_named() else "")
                )
        elif self._offer and line.depth == self._offer_depth + 1 and (unnamed or not self._part.option):
            self._part = self._offer | Scope(option=f"#{len(self._said)}")
        else:
            if (unnamed or self._listed) and not line.depth:
                self._part, self._offer, self._listed = ALWAYS, None, False
            return
        self._standing = self._last = self._frame = ALWAYS
        if self._receiver:
            self._memory = self._memory._replace(this=self._receiver, subject=self._receiver)

    def _receiver_named(self) -> bool:
        return bool(pattern(_HANDS_OUT).search(self._said[-60:]))

    def _sentence(self, words: str, lead: Scope, line: Line, fresh: bool) -> None:
        low = lowered(words)
        self._said += f" {low}"
        if idle.is_restriction(words):
            self._limit(words, granted=False)
            self._last = ALWAYS if words.endswith(":") else self._last  # It puts no condition on its list.
            return
        opposite = self._otherwise() if low.startswith("otherwise, ") else None
        scope = self._whole | self._part | lead | self._inherited(low, line, fresh)
        if opposite:
            words, scope = words[len("otherwise, ") :], scope | opposite
        if low.startswith("or: "):
            words, scope = words[4:], scope | self._alternative()
        if base := pattern(r"In addition to the effect of '([^,]+)', ").match(words):
            lower_tier = (one for one in self.grants if one.scope.option == title(base[1]))
            self.grants += [one._replace(scope=one.scope | Scope(option=scope.option)) for one in lower_tier]
            words = words[base.end() :]
        if self._abilities_on_offer(words, low, scope):
            return
        cursor = Cursor(words, self._memory, self.sigmar)
        earlier = self.grants[-1] if self._last_granted and self.grants and "instead" in low else None
        sentence = Sentence(cursor, scope, len(self._said) * 2, earlier)
        self._memory = cursor.memory
        grants = [self._completed(one) for one in sentence.grants]
        said = [one for one in grants if one.on in ("attack", "body")]
        if not grants:
            self._amend(low, sentence.scope)
        self.grants += grants
        self._limit(words, granted=bool(grants))
        if said and sentence.grants[0].scope.names_someone:
            self._frame = said[0].scope
        self._last, self._last_granted = sentence.scope, bool(said)
        self._before_frame = sentence.before_frame if "frame" in sentence.scope.marks else sentence.scope
        if sentence.scope.band or sentence.scope.roll not in (None, self._rolled.roll):
            self._rolled = Scope(roll=sentence.scope.roll, band=sentence.scope.band)
        if pattern(_POINTS_BELOW).search(low) and not said:
            self._announce(words, sentence.scope, line)
        elif sentence.enables:
            self._standing = sentence.scope.unframed()
        if (self._offer or "active for" in low) and not line.depth and not self._part.option:
            self._note_receiver(words)

    def _limit(self, words: str, granted: bool) -> None:
        """A sentence may say that the rest of the text doesn't always hold."""
        if self.grants and idle.narrows_the_attacks(words):
            self.grants.append(unsayable()._replace(clause=words))
        elif idle.takes_back(words) or (not granted and idle.limits(words)):
            self._whole |= ALWAYS if self.grants else own_gate()  # It may come first.
            self._put_behind_switch()

    def _put_behind_switch(self) -> None:
        """All that has been granted so far."""
        self.grants = [one._replace(scope=one.scope | own_gate()) for one in self.grants]

    def _otherwise(self) -> Scope | None:
        """Leaves the last sentence's branch. Gives the other one, if a keyword alone decides between them."""
        last = self._last
        if not self._last_granted:  # Both branches lead to what follows.
            self._whole, self._standing = (
                scope._replace(facts=tuple(one for one in scope.facts if one not in last.facts))
                for scope in (self._whole, self._standing)
            )
            return None
        known = (self._whole | self._part | self._standing).gates
        return opposite_of(last._replace(gates=tuple(gate for gate in last.gates if gate not in known)))

    def _alternative(self) -> Scope:
        """Makes options of the line before, and of this one."""
        either = Scope(choice="or") | own_gate()
        earlier = self.grants[self._line_start :]
        self.grants[self._line_start :] = [
            one if one.scope.choice else one.given(either | Scope(option="#0")) for one in earlier
        ]
        return either | Scope(option=f"#{len(self._said)}")

    def _amend(self, low: str, scope: Scope) -> None:
        """A sentence that grants nothing may limit or widen what came before it."""
        if pattern(
            r"(?:affects|applies to)(?: this unit's| its| their| weapons that have the)? companion weapon"
        ).search(low):
            self._reach_companions(Scope(facts=scope.facts if low.startswith("if") else ()))
        elif pattern(_CUMULATIVE).search(low) and self.grants:
            self.grants.append(unsayable()._replace(clause=low[:1].upper() + low[1:]))
        elif "chosen" in self._whole.marks and pattern(_COSTS).search(low):
            self._whole |= own_gate()
            self._put_behind_switch()

    def _reach_companions(self, condition: Scope) -> None:
        if condition.facts:
            self.grants += [
                one._replace(scope=(one.scope | condition)._replace(weapons=("Companion",)))
                for one in self.grants
                if one.on == "attack"
            ]
        else:
            self.grants = [one.given(marked("companions")) for one in self.grants]

    def _inherited(self, low: str, line: Line, fresh: bool) -> Scope:
        if pattern(_RESULT).match(low):
            rolled = self._standing | self._rolled | own_gate()
            return rolled._replace(band=None, gates=tuple(gate for gate in rolled.gates if not gate.is_result))
        if not (fresh and line.depth):
            if pattern(_GOES_ON).match(low):
                return self._standing | self._last.unframed() | (self._rolled if self.sigmar else ALWAYS)
            if pattern(_LASTING).match(low) and not self._last_granted:
                return self._standing | self._last.unframed()
        if not fresh and pattern(r"(?:its?|they|their)\b").match(low):
            return self._standing | self._last.unframed()
        adds = pattern(r"(?:in addition|additionally), (?!while|once|at the|in your)(each time|if)?").match(low)
        if adds and adds[1] == "each time" and self._last_granted and not self._last.lasts:
            return self._standing | self._before_frame.unframed()
        if adds and (self._last_granted or self._last.lasts or not adds[1]):
            return self._standing | self._last.unframed()
        if fresh and not line.field and not pattern(r"\buntil\b").search(low):
            self._standing = ALWAYS
        return self._standing

    def _completed(self, grant: Grant) -> Grant:
        """A grant that doesn't say whose attack it is about is about the last one."""
        scope, frame = grant.scope, self._frame
        if grant.on not in ("attack", "body") or frame is ALWAYS:
            return grant
        frame = frame.unmarked("instead")
        if frame.choice == "or" and "instead" in scope.marks and not scope.choice:  # It replaces the whole pick.
            frame = frame._replace(option="", choice="")
        has_own_trigger = "frame" in scope.marks and scope.target and scope.target.side != "enemy"
        points_back = not scope.target or ("that attack" in scope.marks and not has_own_trigger)
        if not (scope.attacker or scope.holder) and points_back:
            if frame.target and scope.target and scope.target.side == frame.target.side:
                only = scope.target.only or (frame.target.only if {"instead", "as well"} & set(scope.marks) else ())
                scope = scope._replace(target=scope.target.given(frame.target.scope)._replace(only=only))
            return grant._replace(scope=frame | scope)
        if "instead" in scope.marks or "as well" in scope.marks:
            same = frame.attacker and (scope.attacker or scope.holder) == frame.attacker and grant.on == "attack"
            return grant.given(frame._replace(holder=None, weapons=()) if same else frame.unframed())
        return grant

    def _announce(self, words: str, scope: Scope, line: Line) -> None:
        """A sentence that points at what stands below it: options, results, or abilities that it hands out."""
        low = lowered(words)
        chooses = pattern(_CHOOSES).search(low)
        self._note_receiver(words)
        if self._receiver:
            self._memory = self._memory._replace(
                this=self._receiver, mentioned=(self._receiver, *self._memory.mentioned)
            )
        if not chooses and pattern(_HANDS_OUT).search(low):
            self._offer = None
            self._whole |= scope.unframed() if scope.gates and not line.depth and not self._part.option else ALWAYS
            self._standing = scope.unframed()
            return
        single = (
            chooses[1] in ("one", "1", "a", "an") if chooses else bool(pattern(_ONE_RESULT).search(self._said[-300:]))
        ) and not pattern(r"\btwo\b|(?<!contains )(?:one|1) or more|a number of effects|\bactivate\b").search(low)
        again = self._offer and not chooses and not self._part.option  # It says more of the same options.
        choice = self._offer if self._offer and again else Scope(choice=f"#{len(self._said)}" if single else "")
        if single and not again and self._is_bare_option(scope):
            choice = Scope(choice=scope.choice)
        self._offer = scope._replace(option="") | own_gate() | choice
        if not chooses:  # The options stand for the results of the roll.
            self._offer = self._offer.unmarked("just rolled")._replace(roll=None)
        if single and scope.option and not scope.option.startswith("#"):
            self._offer |= Scope(title=scope.option)
        if match := pattern(r"\b(?:to apply to|to give to|for(?=.{3,60} to (?:gain|have))) ").search(low):
            cursor = Cursor(words, self._memory, self.sigmar)
            cursor.at = match.end()
            self._offer |= strikes(cursor) or ALWAYS
        if lasts := pattern(r"until the end of the (phase)|until|rest of the").search(low):
            self._offer |= Scope(
                lasts="phase" if lasts[1] else "turn" if "turn" in low and "next" not in low else "longer"
            )
        self._offer_depth, self._standing = line.depth, ALWAYS
        if self._part.option:
            self._part = ALWAYS

    def _note_receiver(self, words: str) -> None:
        if self.kind in _ARMY_WIDE or self._memory.this.side == "friends":
            cursor = Cursor(words, self._memory, self.sigmar)
            if match := pattern(r"\b(?:appl(?:y|ies) to|active for) (?!your army|it\b)").search(cursor.lowered):
                cursor.at = match.end()
                party(cursor)
            named = (one for one in cursor.memory.mentioned if one.side != "self" and "anyone" not in one.scope.marks)
            self._receiver = next(named, self._receiver)

    def _abilities_on_offer(self, words: str, low: str, scope: Scope) -> bool:
        """Reads abilities that stand by themselves, to be chosen from: "Select [LANCE] or [PRECISION]"."""
        match = pattern(
            r"\b(?:select|pick|choose) (?:either |(?:one|"
            r"1) of the following[^:]{0,90}: )?(?=(?:the )?(?:\[|crit \(|lethal|sustained))"
        ).search(low)
        if not match and not (
            self._part.option and pattern(r"\[|crit|anti-|charge \(|ward \(|feel no|stealth").match(low)
        ):
            return False
        cursor = Cursor(words, self._memory, self.sigmar)
        cursor.at = match.end() if match else 0
        takes_all = match and match[0].count(" ") == 1 and "] and [" in low  # "Select [LANCE] and [PRECISION]".
        found = possessions(cursor, options=bool(match) and not takes_all)
        if found is None or not (match or cursor.sees(r"\.?$")):
            return False
        if match:
            before = Cursor(words[: match.start()].removesuffix("you can ").rstrip() + ":", self._memory, self.sigmar)
            scope = self._last = self._standing = Sentence(before, scope, len(self._said) * 2).scope | own_gate()
            self._memory = before.memory
            aim = pattern(r"\b(?:to apply to|for(?=.{3,60} to (?:gain|have))) ").search(low, match.start())
            if aim:
                cursor.at, cursor.memory = aim.end(), self._memory
                scope |= strikes(cursor) or ALWAYS
        if "attack" in scope.marks and scope.attacker:
            self.grants += [one.given(scope)._replace(clause=words) for one in found]
        else:
            own = Scope(option=scope.option, choice=scope.choice)
            offered = tuple(one.given(own)._replace(clause=words) for one in found)
            self._memory = self._memory._replace(offered=self._memory.offered + offered)
            self._standing = scope._replace(option="", choice="").unframed()
        return True

    def finished(self) -> list[Grant]:
        """All the grants. Abilities that were offered but never given to anyone are left over."""
        unused = [
            one._replace(on="nothing")
            for one in self._memory.offered
            if not any(one.phrase == made.phrase for made in self.grants)
        ]
        if self.kind == "stratagem" and (user := self._memory.yours):  # Only such a unit can deal its mortal wounds.
            whose = Scope(facts=tuple(Fact("friends", "keyword", term) for term in user.only))
            self.grants = [one.given(whose) if one.on == "mortal" else one for one in self.grants]
        if "chosen" in self._whole.marks and (
            "strike-last" in self._said or any(one.phrase[:1] == "-" for one in self.grants)
        ):
            return [one.given(own_gate()) for one in self.grants] + unused  # With a drawback, it may not be used.
        states = {Gate(state, shared=True) for state, _ in self._memory.titled}
        declared = marked("declared")
        return [one.given(declared) if states & set(one.scope.gates) else one for one in self.grants] + unused

"""The simulator's attack sequence: attacks, hits, wounds, saves and damage, die by die."""

import math

from tests.proof.simulated_rules import ELEVENTH, SIGMAR, TENTH, dice, needed, rules_of

MISS, SUCCESS, CRITICAL = range(3)


class Pool:
    """Weapons that go through the attack sequence together."""

    def __init__(self, attack, weapons, target, toughness, keywords):
        self.turn, self.weapons, self.target, self.toughness = attack, weapons, target, toughness
        self.game, self.choices, self.random, self.d6 = attack.game, attack.choices, attack.random, attack.d6
        self.keywords, self.ranged, self.weapon = keywords, not attack.melee, weapons[0]
        self.situation = attack.situation_of(self.weapon)
        self.rules = attack.rules_of(self.weapon, keywords)
        self.defence = rules_of(target.living[0].phrases, attack.melee)
        self.is_attack = "mortal" not in self.weapon
        damage = self.weapon.get("damage", 1)
        self.damage = self.rules.dice_for("Damage", damage) if self.is_attack else dice(damage)
        self.melta = self.rules.best_dice("Melta *") if "half range" in self.situation else dice(0)
        self.indirect = "indirect" in self.situation and "Indirect Fire" in self.rules
        hidden = "cover" in self.situation or self.indirect or (self.game == ELEVENTH and "Stealth" in self.defence)
        hidden = hidden or "Cover" in self.defence
        self.cover = hidden and "Ignores Cover" not in self.rules and (self.ranged or self.game == SIGMAR)
        self.aimed_at = target.first_character()
        self.unsaveable = self.critical_wounds = 0
        self.spent = set()

    def attack(self):
        rolled, automatic = [], 0
        hits = [self.roll_hits(sum(map(self.roll_attacks, weapons))) for weapons in self.sharing_a_strength()]
        for to_roll, unrolled in hits:
            rolled += self.roll_wounds(to_roll)
            automatic += unrolled
        ordinary, critical = rolled.count(SUCCESS) + automatic, rolled.count(CRITICAL)
        self.critical_wounds = critical
        better_ap = self.rules.total("AP on critical wound")
        if "Devastating Wounds" in self.rules:
            self.unsaveable += critical
        elif better_ap:
            self.roll_saves(critical, better_ap)
        else:
            ordinary += critical
        self.roll_saves(ordinary, 0)

    def sharing_a_strength(self):
        """A random Strength is rolled once for each weapon."""
        if not dice(self.weapon.get("strength", 1)).count:
            return [self.weapons]
        return [[weapon | {"count": 1}] for weapon in self.weapons for _ in range(weapon.get("count", 1))]

    def roll_attacks(self, weapon):
        rules = self.turn.rules_of(weapon, self.keywords)
        attacks, modifier = rules.dice_for("Attacks", weapon["attacks"]), rules.total("Attacks")
        per_five = sum(max([int(name in rules), *map(int, rules.find(f"{name} *"))]) for name in ("Blast", "Cleave"))
        rapid_fire = rules.best_dice("Rapid Fire *") if "half range" in self.turn.situation_of(weapon) else dice(0)
        total = 0
        for bearer in range(weapon.get("count", 1)):
            champion = bearer == 0 and "Champion" in rules and "Companion" not in rules
            roll = attacks.roll(self.random)
            if roll < attacks.mean and "Re-roll attacks" in rules:
                roll = attacks.roll(self.random)
            total += max(1, roll + modifier + champion) + rapid_fire.roll(self.random)
            total += per_five * (self.turn.models_at_start // 5)
        return total

    def spend_one_reroll(self, kind):
        phrases = [f"Re-roll one {kind}", *["Re-roll one hit or wound"] * (kind != "damage")]
        if not any(phrase in self.rules for phrase in phrases):
            return False
        for owner, spent in ((self.weapon, self.spent), (self.turn.unit, self.turn.spent)):
            held = rules_of(tuple(owner.get("rules", ())), self.turn.melee, self.keywords)
            for phrase in phrases:
                if phrase not in spent and phrase in held:
                    spent.add(phrase)
                    return True
        return False

    def roll_with_rerolls(self, count, kind, judge, allowed=True):
        """The result of each of `count` dice; `judge` says what a face means."""
        results = {face: judge(face) for face in range(1, 7)}
        failures = f"Re-roll {kind}s" in self.rules or (kind == "wound" and "Twin-linked" in self.rules)
        fishing = failures and (kind == "hit" or self.game != SIGMAR) and self.choices.get(f"fish_for_critical_{kind}s")
        fishing = fishing or f"Re-roll non-critical {kind}s" in self.rules
        if kind == "hit" and "No critical hits taken" in self.defence:
            results = {face: min(result, SUCCESS) for face, result in results.items()}
            failures, fishing = failures or fishing, False
        ones = f"Re-roll {kind}s of 1" in self.rules
        rolled = []
        for _ in range(count):
            face = self.d6()
            failed = results[face] == MISS
            standing = (fishing and results[face] != CRITICAL) or (failures and failed) or (ones and face == 1)
            if allowed and (standing or (failed and self.spend_one_reroll(kind))):
                face = self.d6()
            rolled.append(results[face])
        return rolled

    def hit_modifiers(self):
        """To the roll, and to Skill."""
        roll = [*self.rules.modifiers("to hit"), *self.defence.modifiers("to be hit")]
        roll.append("All-out Attack" in self.rules)
        roll.append("Heavy" in self.rules and "stationary" in self.situation)
        skill = self.rules.modifiers("Skill")
        if self.game == ELEVENTH:
            skill += [-self.cover, self.ranged and "plunging fire" in self.situation]
        elif self.game == TENTH:
            roll += [-self.indirect, -(self.ranged and "Stealth" in self.defence)]
        else:
            roll.append(-self.cover)
        if "Ignore hit modifiers" in self.rules or (self.game == ELEVENTH and "Psychic" in self.rules):
            roll, skill = [each for each in roll if each > 0], [each for each in skill if each > 0]
        return max(-1, min(1, sum(roll))), sum(skill)

    def roll_hits(self, attacks):
        """The hits that roll to wound, and those that wound with no roll."""
        if "Torrent" in self.rules:
            return attacks, 0
        modifier, better_skill = self.hit_modifiers()
        skill = max(2, min(6, needed(self.weapon["skill"]) - better_skill))
        critical_on = self.rules.lowest("Critical hits on *+", 6)
        overwatch = "overwatch" in self.situation
        guided = self.game == TENTH or {"spotted", "stationary"} <= self.situation
        converts = "Conversion" in self.rules and "long range" in self.situation
        short_criticals_count = self.game != SIGMAR or (
            self.rules.crit == "Crit (Mortal)" and "No critical hits taken" not in self.defence
        )

        def judge(face):
            if overwatch:
                return CRITICAL if face == 6 else SUCCESS if face >= self.rules.lowest("Overwatch hits on *+") else MISS
            if face == 1 or (self.indirect and face <= (3 if guided else 5)):
                return MISS
            if face >= critical_on and (face + modifier >= skill or short_criticals_count):
                return CRITICAL
            if face + modifier >= skill:
                return CRITICAL if converts and face >= 4 else SUCCESS
            return MISS

        forbidden = self.game == ELEVENTH and (overwatch or self.indirect)
        rolled = self.roll_with_rerolls(attacks, "hit", judge, allowed=not forbidden)
        return self.apply_critical_hits(rolled.count(SUCCESS), rolled.count(CRITICAL))

    def apply_critical_hits(self, ordinary, critical):
        ability = self.rules.crit
        if ability == "Crit (Mortal)":
            self.unsaveable += critical
            return ordinary, 0
        extra = dice(1) if ability == "Crit (2 Hits)" else self.rules.best_dice("Sustained Hits *")
        ordinary += sum(extra.roll(self.random) for _ in range(critical))
        declined = "Decline Lethal Hits" in self.rules or self.choices.get("decline_lethal_hits")
        if ability == "Crit (Auto-wound)" or ("Lethal Hits" in self.rules and not (declined and self.game == ELEVENTH)):
            return ordinary, critical
        return ordinary + critical, 0

    def roll_wounds(self, hits):
        if "Automatic wounds" in self.rules:
            return [SUCCESS] * hits
        modifier = self.rules.total("to wound") + self.defence.total("to be wounded")
        modifier += "Lance" in self.rules and "charged" in self.situation
        if "wound" in self.weapon:
            needs = needed(self.weapon["wound"])
        else:
            strength = self.rules.dice_for("Strength", self.weapon["strength"]).roll(self.random)
            strength = max(1, strength + self.rules.total("Strength"))
            needs = wound_roll(strength, self.toughness)
            if strength > self.toughness:
                modifier += self.defence.total("to be wounded by higher Strength")
        modifier = max(-1, min(1, modifier))
        critical_on = min(self.rules.anti, self.rules.lowest("Critical wounds on *+", 6))

        def judge(face):
            if face >= critical_on and self.game != SIGMAR:
                return CRITICAL
            return SUCCESS if face > 1 and face + modifier >= needs else MISS

        return self.roll_with_rerolls(hits, "wound", judge)

    def whose_turn(self, precise=True):
        cancelled = self.game == ELEVENTH and "Torrent" in self.rules
        if precise and "Precision" in self.rules and not cancelled:
            character = self.target.first_character() if self.game == TENTH else self.aimed_at
            if character is not None and character.wounds:
                return character
        return self.target.living[0]

    def defence_of(self, figure):
        return rules_of(figure.phrases, self.turn.melee)

    def roll_save_die(self, better_ap):
        face, figure = self.d6(), self.whose_turn()
        if "Re-roll saves" in self.defence_of(figure):
            return face if self.saves(figure, face, better_ap) else self.d6()
        return self.d6() if face == 1 and "Re-roll saves of 1" in self.defence_of(figure) else face

    def roll_saves(self, wounds, better_ap):
        if not self.target.living:
            return
        together = sorted(self.roll_save_die(better_ap) for _ in range(wounds)) if self.game == ELEVENTH else None
        for index in range(wounds):
            if not self.target.living:
                return
            figure = self.whose_turn()
            if self.saves(figure, together[index] if together else self.roll_save_die(better_ap), better_ap):
                continue
            if "First failed save deals no damage" in self.defence and not self.target.has_ignored_a_save:
                self.target.has_ignored_a_save = True
            else:
                self.deal_damage(figure, mortal=False)

    def saves(self, figure, face, better_ap):
        defence = self.defence_of(figure)
        if face == 1 or face >= defence.lowest("Invulnerable *+", figure.invulnerable):
            return face != 1
        save = min(map(int, defence.find("Save *+")), default=figure.save)
        if "Ignore save modifiers" in defence:
            return face >= save
        penetration = abs(self.weapon.get("ap", self.weapon.get("rend", 0)))
        penetration = self.rules.set_to("Rend" if self.game == SIGMAR else "AP", penetration) + better_ap
        penetration += self.rules.total("AP") + self.rules.total("Rend") + defence.total("AP taken")
        if self.game == SIGMAR:
            penetration += self.rules.anti_rend("target charged" in self.situation)
        penetration += self.game == TENTH and self.ranged and "plunging fire" in self.situation
        penetration = max(0, penetration)
        modifier = defence.total("to save") - penetration
        modifier += ("All-out Defence" in defence) - ("All-out Attack" in defence)
        if self.game == TENTH and self.cover and not (save <= 3 and penetration == 0):
            modifier += 1
        return face + (modifier if self.game == ELEVENTH else min(1, modifier)) >= save

    def roll_damage(self, figure, reduced):
        roll = self.damage.roll(self.random)
        low = roll < self.damage.mean and not self.keeps(roll)
        if low and ("Re-roll damage" in self.rules or self.spend_one_reroll("damage")):
            roll = self.damage.roll(self.random)
        return self.modified(roll, self.melta.roll(self.random), figure, reduced)

    def keeps(self, roll):
        """Whether the player keeps a low roll, as it is sure to slay an unhurt model of any kind in the target."""
        if not self.choices.get("keep_slaying_damage") or self.game == SIGMAR:
            return False
        least_melta = self.melta.count + self.melta.plus
        return all(self.modified(roll, least_melta, each, True) >= each.wounds for each in self.target.unhurt)

    def modified(self, roll, melta, figure, reduced):
        if roll == 0:
            return 0
        defence = self.defence_of(figure) if reduced else rules_of((), False)
        roll = 1 if "Damage taken is 1" in defence else roll
        modifiers = [*self.rules.modifiers("Damage"), *defence.modifiers("Damage taken")]
        additions = melta + sum(each for each in modifiers if each > 0)
        subtractions = -sum(each for each in modifiers if each < 0)
        additions += "Charge (+1 Damage)" in self.rules and "charged" in self.situation
        divisor = 2 if "Halve damage taken" in defence else 1
        if self.game == ELEVENTH:
            return max(1, math.ceil((roll + additions) / divisor) - subtractions)
        rounded = math.ceil if self.game == TENTH else math.floor
        return max(1, rounded(roll / divisor) + additions - subtractions)

    def deal_damage(self, figure, mortal, reduced=True):
        points = self.roll_damage(figure, reduced)
        if self.game == SIGMAR:
            self.carry_over(points, mortal)
        else:
            self.target.hurt(figure, self.points_felt(figure, points, mortal))

    def points_felt(self, figure, points, mortal):
        if self.is_attack and "Ignores Ward" in self.rules:
            return points
        defence = self.defence_of(figure)
        kinds = ["", " against mortal wounds" * mortal, " against psychic attacks" * ("Psychic" in self.rules)]
        ignored_on = min(defence.lowest(f"{name} *+{kind}") for name in ("Feel No Pain", "Ward") for kind in kinds)
        return points if ignored_on == 7 else sum(self.d6() < ignored_on for _ in range(points))

    def carry_over(self, points, mortal):
        for _ in range(points):
            if self.target.living:
                figure = self.target.living[0]
                self.target.hurt(figure, self.points_felt(figure, 1, mortal))

    def deal_mortal_wounds(self):
        precise = self.choices.get("precise_devastating_wounds", True)
        reduced = self.game == SIGMAR or self.choices.get("reduce_devastating_wounds", True)
        for _ in range(self.unsaveable):
            if self.target.living:
                self.deal_damage(self.whose_turn(precise), mortal=True, reduced=reduced)
        wordings = ("* mortal wound on critical wound", "* mortal wounds on critical wound")
        extra = max(map(self.rules.best_dice, wordings), key=lambda amount: amount.mean)
        self.carry_over(sum(extra.roll(self.random) for _ in range(self.critical_wounds)), mortal=True)

    def roll_for_mortal_wounds(self):
        for _ in range(self.weapon.get("count", 1)):
            for _ in range(dice(self.weapon["attacks"]).roll(self.random)):
                if self.d6() >= needed(self.weapon["mortal"]):
                    self.carry_over(self.damage.roll(self.random), mortal=True)


def wound_roll(strength, toughness):
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5

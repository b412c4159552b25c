"""How large a matchup may be. Every limit is far above real play."""

MOST_ATTACKS = 5_000  # Of one unit, if every die for Attacks rolls its highest.
MOST_WEAPONS = 200  # Entries in one unit.
MOST_ATTACKERS = 100
MOST_MATCHUPS = 10_000  # In one list.
MOST_MODELS = 1_000
MOST_KINDS = 100  # Of model, in a target.
MOST_RULES = 100  # On one weapon, model or unit.
MOST_WOUNDS = 10_000  # Of one model, and of a whole target.
MOST_DAMAGE = 1_000  # Of one attack.
MOST_DAMAGE_ROLLS = 2_000  # Ways in which a Damage roll and the dice added to it can fall.
MOST_STRENGTH = 1_000  # Toughness too.
MOST_DICE = 1_000  # In one characteristic, as in 2D6.
MOST_SIDES = 100
MOST_IN_PHRASE = 100  # The N or X of a rule, and AP.
MOST_INCHES = 1_000
LONGEST_TEXT = 200  # Characters in a characteristic or a rule.

# Within the limits above some combinations are still too large. These are foreseen before the work starts.
MOST_WORK = 60 * 10**9  # Steps of arithmetic, each about a nanosecond.
MOST_WORK_IN_ALL = 300 * 10**9  # For a list of matchups, with all the loadouts that they compare.
LARGE_WORK = 10 * 10**6  # A matchup that takes more is a large one.
MOST_LARGE_MATCHUPS = 1_000  # In one list.
MOST_NUMBERS = 12 * 10**6  # In one array.
MOST_MEETINGS = 12_000  # Of a pool with a kind of model, counted again for each way in which the target can look.

"""Examples to try and the notation in brief, for the window and the command's help."""

EXAMPLES = (
    ("Ability scores", ("3d6", "4d6kh3", "4d6rr1kh3")),
    ("Advantage and disadvantage", ("d20", "d20adv", "d20dis")),
    ("Greatsword or greataxe", ("2d6+3", "d12+3", "2d6ro<=2+3")),
    ("An attack: hit, then damage", ("(d20+5>=15)*(2d6+3)", "(d20adv+5>=15)*(2d6+3)")),
    ("Fireball, with and without a save", ("8d6", "8d6/2")),
    ("Exploding dice", ("2d6", "2d6!", "{d8!,d6!}kh1")),
    ("Dice pools", ("10d6cs>=5", "6d10cs>=8x10", "8d10cs>=6df1")),
    ("Roll and keep", ("5d10!!kh3", "7d10!!kh3")),
    ("Fate dice", ("4dF", "d6-d6")),
    ("A thousand dice", ("1000d6", "500d13")),
)

# Ready mechanics: a title, what the rule is, and the roll.
GALLERY = (
    (
        "Attack with criticals",
        "A d20 against armour; a natural 20 doubles the damage dice.",
        "roll = d20; if roll = 20 then 2d8+3 else if roll+5 >= 15 then d8+3 else 0",
    ),
    (
        "Damage against each armour",
        "The same attack, as the number to beat rises.",
        "roll = d20; if roll = 20 then 2d8+3 else if roll+5 >= ac then d8+3 else 0 for ac = 10..22",
    ),
    (
        "Save for half",
        "One damage roll, halved if the target saves.",
        "fire = 8d6; if d20+2 >= 15 then fire/2 else fire",
    ),
    (
        "Hit, partial hit or miss",
        "2d6 and a modifier, read in three bands.",
        'roll = 2d6+bonus; if roll >= 10 then "Hit" else if roll >= 7 then "Partial" else "Miss" for bonus = -1..3',
    ),
    (
        "Best die of a pool",
        "The highest die decides, and two sixes are a critical.",
        'p = (n)d6; if count(p = 6) >= 2 then "Critical" else if high(p) = 6 then "Success" '
        'else if high(p) >= 4 then "Partial" else "Failure" for n = 1..6',
    ),
    (
        "Successes as the pool grows",
        "Each 5 or 6 is a success, from one die to ten.",
        "(n)d6cs>=5 for n = 1..10",
    ),
    (
        "Successes with botches",
        "Each 1 cancels a success; 1s with no success are a botch, -1.",
        "p = 5d10; hits = count(p >= 6); ones = count(p = 1); if hits = 0 and ones > 0 then -1 "
        "else max(0, hits - ones)",
    ),
    (
        "Roll under a skill",
        "A d100 against 60, with better degrees at a half and a fifth.",
        'roll = d100; if roll <= 12 then "Superb" else if roll <= 30 then "Good" else if roll <= 60 then "Pass" '
        'else if roll < 100 then "Fail" else "Fumble"',
    ),
    (
        "One die against two",
        "A d6 and a bonus must beat each of two d10.",
        'beaten = count(2d10 < d6+2); if beaten = 2 then "Both" else if beaten = 1 then "One" else "Neither"',
    ),
    (
        "Trait die and wild die",
        "The better of two exploding dice must reach 4.",
        "{d(size)!, d6!}kh1 >= 4 for size = 4, 6, 8, 10, 12",
    ),
    (
        "Three attackers, two defenders",
        "The best dice are paired off, and ties go to the defence: defenders lost.",
        "a = 3d6; b = 2d6; (high(a) > high(b)) + (high(a, 2) > high(b, 2))",
    ),
    (
        "Poker dice",
        "Five dice thrown once, read for sets and straights.",
        'p = 5d6; if match(p) >= 4 then "Four or five alike" else if run(p) >= 4 then "Straight" '
        'else if match(p) = 3 then "Three alike" else if match(p) = 2 then "Pair" else "Nothing"',
    ),
)

# Heading -> (an example that can be rolled as it stands, what it means).
CHEAT_SHEET = {
    "Dice": (
        ("3d6", "Add three six-sided dice"),
        ("d%", "1 to 100"),
        ("4dF", "Fate dice: -1, 0 or 1"),
        ("d{1,1,2,5..8}", "Your own faces"),
        ("d66", "Two d6 read as digits"),
        ("(2d4)d6", "Roll how many dice"),
    ),
    "Keep and drop": (
        ("4d6kh3", "Keep the highest 3 (kl: lowest)"),
        ("4d6dl1", "Drop the lowest (dh: highest)"),
        ("d20adv", "Advantage (dis: disadvantage)"),
        ("{d8,d6}kh1", "The best of different rolls"),
    ),
    "Re-roll and explode": (
        ("2d6r<=2", "Re-roll 1s and 2s once"),
        ("4d6rr1", "Re-roll 1s until they are gone"),
        ("3d6!", "A 6 adds another die"),
        ("3d6!>=5 depth 2", "On 5 or 6, twice at most"),
        ("5d10!!kh3", "Extra rolls add to the same die"),
        ("3d6min2", "Raise each die to 2 (max: lower)"),
    ),
    "Count and compare": (
        ("10d6cs>=5", "Count the dice showing 5 or more"),
        ("5d10cs>=6df1", "Each 1 takes a success away"),
        ("d20+5>=15", "1 if true, otherwise 0"),
    ),
    "Names and conditions": (
        ("a = d6; a * a", "A name stands for one roll"),
        ("if d20 > 9 then d8 else 0", "Also: test ? d8 : 0"),
        ("d6 = 6 or d8 = 8", "Also and, not"),
        ('d6 > 4 ? "Hit" : "Miss"', "Outcomes in words"),
        ("(n)d6 for n = 1..5", "One result for each n"),
    ),
    "Reading a pool": (
        ("high(5d6, 2)", "Second highest die (low: lowest)"),
        ("count(5d6 >= 5)", "How many dice pass"),
        ("match(5d6)", "Most dice showing one face"),
        ("run(5d6)", "Longest run of faces in a row"),
    ),
    "Arithmetic": (
        ("2d6*10+d4", "Also -, /, // and mod"),
        ("8d6/2", "The final result is rounded down"),
        ("ceil(d6/2)", "Also floor, round and abs"),
        ("max(1,d4-2)", "The highest value (min: lowest)"),
        ("d8[fire]+2 # sword", "Labels and comments are ignored"),
    ),
}

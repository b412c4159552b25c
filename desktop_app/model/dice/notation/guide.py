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
    "Arithmetic": (
        ("2d6*10+d4", "Also -, /, // and mod"),
        ("8d6/2", "The final result is rounded down"),
        ("ceil(d6/2)", "Also floor, round and abs"),
        ("max(1,d4-2)", "The highest value (min: lowest)"),
        ("d8[fire]+2 # sword", "Labels and comments are ignored"),
    ),
}

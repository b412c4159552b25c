"""The parts of the attacker's and the target's editors."""

"""Units as players edit them, and the loadout step that hands them to the engine."""

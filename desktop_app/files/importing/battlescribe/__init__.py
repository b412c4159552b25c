"""Rosters and catalogues in BattleScribe's format."""

"""The attack engine: exact wounds lost and models slain in a matchup."""

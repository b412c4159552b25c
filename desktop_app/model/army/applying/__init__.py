"""Applies abilities: who gets each effect, whether it holds, and the rules that come of it."""

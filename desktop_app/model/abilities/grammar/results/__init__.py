"""Turns what the clauses mean into effects."""

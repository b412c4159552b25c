"""Clauses that say what an ability does."""

"""Clauses that say when an ability holds."""

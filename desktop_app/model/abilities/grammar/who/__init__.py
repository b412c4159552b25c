"""Noun phrases: models, units, weapons and attacks, and what can be said of them."""

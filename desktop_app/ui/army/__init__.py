"""The Army view: one screen for a list."""

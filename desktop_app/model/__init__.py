"""Frozen values and the mathematics on them. No Qt, no files."""

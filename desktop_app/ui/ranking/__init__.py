"""Ranks datasheets against a unit, or by how hard they are to kill."""

"""The Matrix view."""

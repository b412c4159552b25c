"""The Quick view."""

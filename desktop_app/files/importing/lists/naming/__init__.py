"""Finds what the names in a list mean in the catalogues."""

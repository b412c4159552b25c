"""Printing the current view, or a cheat sheet for two armies."""

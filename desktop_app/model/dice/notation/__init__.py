"""Dice notation, from typed text to a tree."""

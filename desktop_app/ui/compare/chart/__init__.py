"""The Compare view's charts, and their controls."""

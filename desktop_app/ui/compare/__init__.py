"""The Compare view and its panels."""

"""Charts, and the pictures that exports draw."""

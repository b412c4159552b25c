"""The dice engine: exact distributions of dice expressions, with their tables and experiments."""

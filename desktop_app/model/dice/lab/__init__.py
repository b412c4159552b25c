"""The dice lab's tables, tests and experiments."""

"""Programs: named rolls, conditions, words and questions about a pool, worked out case by case."""

"""The grammar of abilities: clauses that say who, when and what, and combine freely."""

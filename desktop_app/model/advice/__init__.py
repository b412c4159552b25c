"""Questions asked of the damage engine: the matrix, and advice on one matchup."""

"""What is done to a text before its clauses are read."""

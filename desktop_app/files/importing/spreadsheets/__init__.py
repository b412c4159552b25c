"""Tables of weapons and targets."""

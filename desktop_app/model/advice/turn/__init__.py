"""Plans for a whole turn, and fights in which the other side strikes back."""

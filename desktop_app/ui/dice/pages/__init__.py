"""The pages of the dice lab, a tab each."""

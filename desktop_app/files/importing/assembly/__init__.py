"""What all the importers share: their input, their results, and putting a unit together."""

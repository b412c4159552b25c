"""The panels that report on the results."""

"""The user's document, and the results of what is set in it."""

"""Text lists: names, which get their profiles from the catalogues."""

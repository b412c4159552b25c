"""The user's armies, catalogues and saved profiles, with their edits and choices."""

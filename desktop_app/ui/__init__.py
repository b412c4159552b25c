"""The window. All Qt code lives here."""

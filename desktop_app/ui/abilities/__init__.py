"""The widgets that show abilities, turn their switches and correct their readings, in any view."""

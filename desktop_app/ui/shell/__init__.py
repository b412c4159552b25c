"""The main window, and what starts, fills and saves it."""

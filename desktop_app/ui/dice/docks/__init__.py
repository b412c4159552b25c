"""The docks beside the pages: the typed rolls and the notation."""

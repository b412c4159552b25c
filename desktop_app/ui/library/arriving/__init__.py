"""How armies and game data come into the library: pasted, opened, downloaded or updated."""

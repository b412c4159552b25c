"""What the app stores: workspaces, recovery, settings and the library."""

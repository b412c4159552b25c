"""The results of the workspace's profiles, side by side."""

"""The library on disk: a folder with one file for each thing, so that every change is one atomic write."""

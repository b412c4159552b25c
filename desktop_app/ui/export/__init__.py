"""Pictures and tables on their way out: files and the clipboard."""

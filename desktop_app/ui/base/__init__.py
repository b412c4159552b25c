"""What every widget builds on: the document, jobs, the theme and pictures."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide reads the source of every module imported after it, for `from __feature__ import`, which we don't use.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

"""Finds the files that ship with the app."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def resource_path(*parts: str) -> Path:
    return _shipped("resources").joinpath(*parts)


def docs_path() -> Path:
    """The folder of the manual's pages."""
    return _shipped("docs")


def _shipped(folder: str) -> Path:
    """It sits inside the package in a wheel or a bundle, and beside it in a checkout."""
    return _PACKAGE / folder if (_PACKAGE / folder).is_dir() else _PACKAGE.parent / folder

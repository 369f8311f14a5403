"""Finds a file whose accents a copy has stored another way, as macOS does with "Zoë"."""

import unicodedata
from pathlib import Path


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def located(folder: Path, name: str) -> Path:
    """The path as the disk spells it, or as given if there is no such file."""
    if name.isascii():
        return folder / name
    for part in Path(name).parts:
        path = folder / part
        if folder.is_dir() and not path.exists():
            path = next((p for p in folder.iterdir() if composed(p.name) == composed(part)), path)
        folder = path
    return folder

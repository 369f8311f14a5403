"""Finds the top-level folders that ship with the program."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["templates", "examples"]) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    package = Path(__file__).parent
    inside = package / "_bundled" / name
    return inside if inside.is_dir() else package.parent / name

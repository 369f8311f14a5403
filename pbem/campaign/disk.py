"""Writes a folder so that it appears whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

Files = Mapping[str, str | bytes]
"""Contents by relative path. A path that ends in a slash is an empty folder."""

UNFINISHED = ".unfinished-"


def write_folder(target: Path, files: Files) -> None:
    """Builds the folder under another name, and renames it once it is safely on the disk."""
    draft = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=target.parent))
    try:
        for name, content in files.items():
            (draft / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                _write(draft / name, content.encode() if isinstance(content, str) else content)
        for folder, _, _ in os.walk(draft, topdown=False):
            _flush_folder(Path(folder))
        draft.rename(target)
    except BaseException:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    _flush_folder(target.parent)


def sweep(folder: Path) -> None:
    """Removes the drafts that a killed command left. Only the holder of the lock may."""
    for draft in folder.glob(f"{UNFINISHED}*"):
        shutil.rmtree(draft, ignore_errors=True)


def _write(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    """Windows cannot open a folder, and some file systems cannot flush one."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)

"""Writes so that a crash or a full disk leaves the old state or the new one, never a mixture.

Whatever is written is for its owner alone, where the system has such a thing.
"""

import errno
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from pbem.reading.problems import Refusal

Files = Mapping[str, str | bytes]
"""Contents by relative path. A path that ends in a slash is an empty folder."""

UNFINISHED = ".unfinished-"
_MOST_OPEN = 64
_CANNOT_FLUSH = (errno.EACCES, errno.EPERM, errno.EINVAL, errno.EBADF, errno.ENOTSUP)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def write_folder(target: Path, files: Files, is_public: bool = False) -> None:
    """Builds the folder under another name, and renames it once it is safely on the disk."""
    make_folder(target.parent)
    draft = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=target.parent))
    try:
        for inner in {name.rpartition("/")[0] for name in files}:
            (draft / inner).mkdir(parents=True, exist_ok=True)
        contents = {draft / name: files[name] for name in files if not name.endswith("/")}
        _write(contents, is_public)
        if is_public:
            draft.chmod(0o755)
        for folder, _, _ in os.walk(draft, topdown=False):
            flush_folder(Path(folder))
        draft.rename(target)
    except BaseException:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    with suppress(OSError):  # it is done, and must not be reported as refused
        flush_folder(target.parent)


def write_new_folder(path: Path, files: Files, is_public: bool = False) -> None:
    target = path.resolve()
    if target.exists():
        target.rmdir()  # it is empty, and Windows will not rename over it
    write_folder(target, files, is_public)


def require_vacant(path: Path) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise Refusal.because("This already exists.", "Pick another name.", path)
    if path.resolve() == Path.cwd():
        raise Refusal.because("This needs a folder of its own.", "Give it a name.", path)


def write_file(target: Path, content: str | bytes, is_public: bool = False) -> None:
    """Replaces the file, if there is one, in one step."""
    make_folder(target.parent)
    draft = target.with_name(f"{UNFINISHED}{os.urandom(6).hex()}")
    try:
        _write({draft: content}, is_public)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    flush_folder(target.parent)


def move(source: Path, target: Path) -> None:
    make_folder(target.parent)
    source.rename(target)
    flush_folder(target.parent)
    flush_folder(source.parent)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        flush_folder(folder.parent)


def drafts_in(folder: Path) -> list[Path]:
    """What a killed command has left half written."""
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - an idle tick's hot path
    return [folder / name for name in names if name.startswith(UNFINISHED)]


def discard(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft)
    else:
        draft.unlink()


def flush_folder(folder: Path) -> None:
    """Windows cannot open a folder, and some file systems cannot flush one."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in _CANNOT_FLUSH:
            raise


def _write(contents: Mapping[Path, str | bytes], is_public: bool) -> None:
    """Many are written before any is flushed, so that one trip to the disk can serve them all."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    paths = list(contents)
    for start in range(0, len(paths), _MOST_OPEN):
        with ExitStack() as stack:
            handles = []
            for path in paths[start : start + _MOST_OPEN]:
                handles.append(handle := os.open(path, flags, 0o666 if is_public else 0o600))
                stack.callback(os.close, handle)
                left = as_bytes(contents[path])
                while left:
                    left = left[os.write(handle, left) :]
            for handle in handles:
                os.fsync(handle)

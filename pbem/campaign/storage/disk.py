"""Writes so that a crash or a full disk leaves the old state or the new one, never a mixture.

Whatever is written is for its owner alone, where the system has such a thing.
"""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pbem.campaign.storage.changes import counted_apart, note_change
from pbem.reading.problems import Refusal

Files = Mapping[str, str | bytes]
"""Contents by relative path. A path that ends in a slash is an empty folder."""

UNFINISHED = ".unfinished-"
_MOST_OPEN = 64
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.4)
_BLOCKED = (errno.EACCES, errno.EBUSY)
_CANNOT_FLUSH = (errno.EACCES, errno.EPERM, errno.EINVAL, errno.EBADF, errno.ENOTSUP)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def write_folder(target: Path, files: Files, is_public: bool = False) -> None:
    """Builds the folder under another name, and renames it once it is safely on the disk."""
    with drafting(target.parent) as draft:
        for inner in {name.rpartition("/")[0] for name in files}:
            (draft / inner).mkdir(parents=True, exist_ok=True)
        contents = {draft / name: files[name] for name in files if not name.endswith("/")}
        write_new_files(contents, is_public)
        if is_public:
            draft.chmod(0o755)
        for folder, _, _ in os.walk(draft, topdown=False):
            flush_folder(Path(folder))
        _publish(draft, target)


def write_new_folder(path: Path, files: Files, is_public: bool = False) -> None:
    write_folder(path.resolve(), files, is_public)


@contextmanager
def building(path: Path) -> Iterator[Path]:
    """Gives a place for a new folder that takes many steps. It appears at `path` when finished."""
    require_vacant(path)
    target = path.resolve()
    with drafting(target.parent) as draft:
        with counted_apart():
            yield draft / target.name
        _publish(draft / target.name, target)


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Gives a scratch folder inside this one. Whatever is left in it is thrown away."""
    with _provided(folder):
        draft = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=folder))
        try:
            yield draft
        finally:
            with suppress(OSError):
                patiently(shutil.rmtree, draft)


@contextmanager
def _provided(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and takes it away again if the work in it fails."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        make_folder(folder)
        yield
    except BaseException:
        for path in missing:
            with suppress(OSError):
                path.rmdir()
        raise


def _publish(draft: Path, target: Path) -> None:
    if target.is_dir() and os.name == "nt":  # which will not rename over an empty folder
        patiently(target.rmdir)
        try:
            patiently(draft.rename, target)
        except OSError:
            target.mkdir()
            raise
    else:
        patiently(draft.rename, target)
    note_change()
    with suppress(OSError):  # it is done, and the caller has the rest to finish
        flush_folder(target.parent)


def patiently(step: Callable[..., object], *paths: Path) -> None:
    """Takes a step that a virus scanner or an indexer can block, while it has the file open."""
    for pause in _PAUSES:
        try:
            step(*paths)
        except OSError as error:
            if error.errno not in _BLOCKED:
                raise
            time.sleep(pause)
        else:
            return
    step(*paths)


def require_vacant(path: Path) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise Refusal.because("This already exists.", "Pick another name.", path)
    if path.resolve() == Path.cwd():
        raise Refusal.because("This needs a folder of its own.", "Give it a name.", path)


def write_file(target: Path, content: str | bytes, is_public: bool = False) -> None:
    """Replaces the file, if there is one, in one step."""
    draft = target.with_name(f"{UNFINISHED}{os.urandom(6).hex()}")
    with _provided(target.parent):
        try:
            write_new_files({draft: content}, is_public)
            patiently(draft.replace, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
    note_change()
    flush_folder(target.parent)


def move(source: Path, target: Path) -> None:
    make_folder(target.parent)
    patiently(source.rename, target)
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


def write_new_files(contents: Mapping[Path, str | bytes], is_public: bool) -> None:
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
                if sys.platform == "linux":  # a hint to start the trip now, without waiting
                    os.posix_fadvise(handle, 0, 0, os.POSIX_FADV_DONTNEED)
            for handle in handles:
                os.fsync(handle)

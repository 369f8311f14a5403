"""Replaces several files together, and puts the old ones back if the work then fails."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.campaign.storage.disk import Files, drafting, flush_folder, patiently, write_new_files


class NotUndone(OSError):
    """The work failed, and so did putting back what it had replaced."""


@contextmanager
def replacing(
    folder: Path,
    files: Files,
    obsolete: Iterable[str] = (),
    is_public: bool = False,
    must_stand: Callable[[], bool] = lambda: False,
) -> Iterator[None]:
    """Putting back takes only renames, so it works on a full disk.

    `must_stand` says whether the work went so far that the new files are needed after all.
    """
    with drafting(folder) as new, drafting(folder) as old:
        names, replaced = [*files, *obsolete], []
        existing = [name for name in names if (folder / name).is_file()]
        write_new_files({new / name: files[name] for name in files}, is_public)
        write_new_files({old / name: (folder / name).read_bytes() for name in existing}, is_public)
        for name in existing:
            shutil.copystat(folder / name, old / name)
        try:
            for name in names:
                if name in files:
                    patiently((new / name).replace, folder / name)
                else:
                    patiently((folder / name).unlink)
                replaced.append(name)
            flush_folder(folder)
            yield
        except BaseException:
            if not must_stand():
                _put_back(folder, old, replaced)
            raise


def _put_back(folder: Path, old: Path, names: Iterable[str]) -> None:
    for name in names:
        try:
            if (old / name).exists():
                patiently((old / name).replace, folder / name)
            else:
                patiently((folder / name).unlink)
        except OSError as error:
            raise NotUndone(error.errno, error.strerror, str(folder / name)) from error

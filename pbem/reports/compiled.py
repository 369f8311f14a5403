"""Keeps compiled templates between runs, as Python does with its modules."""

from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache

from pbem import __version__


class Compiled(FileSystemBytecodeCache):
    """It is only a cache, so whatever goes wrong with it means compiling afresh."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def compiled_templates() -> Compiled | None:
    """In Jinja's own folder, which it keeps private to the user. No game's data goes there."""
    # Jinja notices a new template, Python or bytecode format, but not a change in how we set it up.
    built = Path(__file__).with_name("rendering.py").stat().st_mtime_ns
    with suppress(RuntimeError, OSError):
        return Compiled(pattern=f"pbem-{__version__}-{built}-%s.cache")
    return None

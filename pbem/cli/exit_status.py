"""Decides how every command ends. Status 1 says that nothing changed, so it is safe to repeat."""

import errno
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from click.exceptions import Exit

from pbem.campaign.storage.changes import counted_apart, has_changed, note_change
from pbem.campaign.storage.replacing import NotUndone
from pbem.cli.terminal import complain
from pbem.reading.problems import Refusal
from pbem.text.problems import worded

DONE, REFUSED, PARTLY_DONE, INTERRUPTED = 0, 1, 3, 130


def status_of(command: Callable[[], object]) -> int:
    """Runs the command. A failure to print never interrupts it, and is judged at the end."""
    out, err = _Outlet(sys.stdout, "standard output"), _Outlet(sys.stderr, "standard error")
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)), counted_apart():
        status = _attempt(command)
        out.flush()
        if out.failure and status == DONE:
            status = _failed(out.failure)
        err.flush()
    return status


@contextmanager
def step_by_step(if_stopped: int) -> Iterator[None]:
    """For work that keeps each step as it goes, and so is done only when the block ends."""
    try:
        yield
    except (Refusal, OSError) as failure:
        complain(*_advice(failure))
        raise Exit(if_stopped if has_changed() else REFUSED) from None
    note_change()


def _attempt(command: Callable[[], object]) -> int:
    try:
        command()
    except SystemExit as end:
        return int(end.code or DONE)
    except Exception as failure:
        if not (has_changed() or isinstance(failure, Refusal | OSError)):
            raise
        return _failed(failure)
    return DONE


def _failed(failure: Exception) -> int:
    if has_changed():
        complain("The command has done its work. This went wrong afterwards:", *_causes(failure))
        return DONE
    if isinstance(failure, NotUndone):
        complain("The command failed, and could not put this file back:", *_causes(failure))
        return PARTLY_DONE
    if not isinstance(failure, BrokenPipeError):  # `head` has all that it wants
        complain(*_advice(failure))
    return REFUSED


def _causes(failure: Exception) -> list[str]:
    if isinstance(failure, Refusal):
        return list(map(worded, failure.problems))
    if isinstance(failure, OSError):
        where = f"{failure.filename}: " if failure.filename else ""
        return [f"{where}{failure.strerror or failure}."]
    return [f"This is a fault in pbem ({type(failure).__name__})."]


def _advice(failure: Exception) -> list[str]:
    if isinstance(failure, Refusal):
        return [*_causes(failure), failure.way_out]
    return [f"{cause} Mend that, and give the command again." for cause in _causes(failure)]


class _Outlet:
    """A standard stream that keeps its first failure, instead of raising it."""

    def __init__(self, stream: TextIO | None, name: str) -> None:
        if isinstance(stream, io.TextIOWrapper):
            # A report that is piped to a file must be UTF-8 on Windows too.
            stream.reconfigure(encoding="utf-8", errors="replace")
        self._stream, self._name = stream or _Closed(), name
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._keeping_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._keeping_failure():
            self._stream.flush()

    @contextmanager
    def _keeping_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = OSError(error.errno, error.strerror, self._name)
            with suppress(OSError):
                self._stream.close()  # or Python would flush it again, and exit with 120
            self._stream = io.StringIO()


class _Closed(io.StringIO):
    """Stands for a stream that was closed before pbem began, which Python gives as None."""

    def write(self, text: str) -> int:
        if text:
            raise OSError(errno.EBADF, "It is closed")
        return super().write(text)

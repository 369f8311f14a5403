"""A secret that `game.toml` points to, and never holds: in a file, a variable or a command."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from pbem.reading.decoding import decode
from pbem.reading.problems import Misread, Refusal

_PLAINLY_A_PATH = re.compile(r"^(~|\.\.?|[A-Za-z]:|/[\w.-]+)[/\\]|^(?!.*://).*\.txt$")
"""Nothing else is shown, since the secret itself may have been typed in a path's place."""


def path_from(game: Path, typed: str) -> Path:
    """A path in `game.toml` starts from the game's folder, or with ~ from the user's."""
    return game / os.path.expanduser(typed)  # noqa: PTH111 - pathlib's raises for an unknown user


class Secret(NamedTuple):
    name: str
    """Its three keys are this with `_file`, `_env` and `_command`."""
    file: str
    env: str
    command: str
    timeout: int

    @property
    def sources(self) -> int:
        return sum(map(bool, (self.file, self.env, self.command)))

    @property
    def key(self) -> str:
        return f"{self.name}_{'file' if self.file else 'env' if self.env else 'command'}"

    def read(self, game: Path) -> str:
        if self.file:
            return self._from_file(game)
        return os.environ.get(self.env, "") if self.env else self._from_command(game)

    def refusal(self, game: Path, cause: str, fix: str) -> Refusal:
        return Refusal.because(f"`{self.key}` {cause}.", fix, game / "game.toml")

    def _from_file(self, game: Path) -> str:
        file = path_from(game, self.file)
        try:
            with file.open("rb") as opened:
                return _text(opened.read(100_000))
        except OSError as error:
            fix = f"Give the path of a file that holds only the {self.name}. It starts from {game}."
            if _PLAINLY_A_PATH.search(self.file):
                fix = f"It was looked for at {file.absolute()}."
            raise self.refusal(game, f"cannot be read: {error.strerror}", fix) from None

    def _from_command(self, game: Path) -> str:
        """Nothing that it prints is ever shown, since that might be the secret."""
        import subprocess

        command = self.command
        try:
            finished = subprocess.run(
                command if os.name == "nt" else list(map(os.path.expanduser, shlex.split(command))),
                cwd=game,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.timeout,
                check=True,
            )
        except subprocess.CalledProcessError as error:
            cause, fix = f"failed, with status {error.returncode}", "Try it by hand."
        except subprocess.TimeoutExpired:
            cause, fix = "did not finish in time", "It must ask no questions."
        except (OSError, ValueError) as error:
            cause = "could not be started"
            fix = "Give the program's whole path, and close any quotes."
            if isinstance(error, OSError) and _PLAINLY_A_PATH.search(str(error.filename)):
                fix = f"{(game / error.filename).absolute()}: {error.strerror}."
        else:
            return _text(finished.stdout)
        raise self.refusal(game, cause, fix)


def _text(raw: bytes) -> str:
    """Notepad may add a byte order mark, and PowerShell writes UTF-16."""
    try:
        return decode(raw)[0]
    except Misread:
        return raw.decode(errors="replace")

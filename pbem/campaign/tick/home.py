"""A game's folder may move, but a copy beside it must not tell the players of a second game."""

from contextlib import suppress
from pathlib import Path

from pbem.campaign.storage.record import RECORD
from pbem.reading.problems import Refusal, printable


def require_home(game: Path, last_home: str, withheld: str) -> str:
    """Returns where the game is now, to be given next time."""
    here, home = game.resolve(), Path(last_home or game)
    with suppress(OSError):
        first_records = {(path / "turns/00" / RECORD).read_bytes() for path in (here, home)}
        if len(first_records) == 1 and not here.samefile(home):
            fix = "Keep copies away from `pbem tick`. If this is to be the game, move the other."
            raise Refusal.because(
                f"This is a copy of {home}, so it sends no {withheld}.", fix, here
            )
    return printable(str(here))

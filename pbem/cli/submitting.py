"""`pbem submit`, for a file that the moderator has been handed."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.cli.options import GamePath
from pbem.cli.out_file import writable
from pbem.cli.terminal import complain, say
from pbem.reading.problems import Refusal, printable


def submit(
    game: GamePath,
    file: Annotated[Path, Argument(metavar="FILE", help="An order file, or a pasted mail.")],
    out: Annotated[
        Path | None,
        Option("--out", metavar="FILE", help="Put the receipt here, and print no orders."),
    ] = None,
) -> None:
    """Put a player's orders in the inbox if they are valid, and print the receipt."""
    from pbem.campaign.inbox.file_door import submit_file

    target = out and _place_for_receipt(out, game, file)
    handed = submit_file(game, file, is_unread=bool(out))
    told = handed.receipt
    if target:
        with counted_apart():
            write_file(target, printable(told) + "\n")
        told = f"{handed.player}: {handed.outcome}. Pass {out} back to them."
    if not handed.is_taken:
        complain(told)
        raise Exit(1)
    say(told)


def _place_for_receipt(out: Path, game: Path, file: Path) -> Path:
    target = writable(out)
    if target == file.resolve() or target.parent == (game / "orders").resolve():
        raise Refusal.because("The receipt cannot go where orders are.", "Pick another name.", out)
    return target

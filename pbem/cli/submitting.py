"""`pbem submit`, for a file that the moderator has been handed."""

from pathlib import Path

import click
from click import argument, option
from click.exceptions import Exit

from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.cli import options
from pbem.cli.options import PATH
from pbem.cli.out_file import writable
from pbem.cli.terminal import complain, say
from pbem.reading.problems import Refusal, printable


@click.command()
@options.game
@argument("file", type=PATH, help="An order file, or a pasted mail.")
@option("--out", type=PATH, metavar="FILE", help="Put the receipt here, and print no orders.")
def submit(game: Path, file: Path, out: Path | None) -> None:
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

"""Commands for those who write house packs."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from pbem.cli.options import PackPath
from pbem.cli.terminal import say


def pack(directory: Annotated[Path, Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Write out the standard pack, for editing."""
    from pbem.campaign.founding import copy_standard_pack

    copy_standard_pack(directory)
    say(
        f"The standard pack is in {directory}. Edit its files as you like.",
        "Next: check it with `pbem reference --pack DIR`, and play it with `pbem new --pack DIR`.",
    )


def reference(pack: PackPath = None) -> None:
    """Check a pack, and print the text of all its units and cards, as Markdown."""
    from pbem.pack.fitness import faults_for_play
    from pbem.pack.loader import STANDARD, load_pack
    from pbem.reports.rendering import reference_page

    loaded = load_pack(pack or STANDARD, demands=lambda pack: faults_for_play(pack, years=0))
    say(reference_page(loaded).rstrip("\n"))

"""Commands that read the archive."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from pbem.cli.options import AsJson, EarlierTurn, GameOrExport, GamePath, Viewer, expanded
from pbem.cli.out_file import OutFile, print_or_write
from pbem.cli.terminal import complain, say, say_json


class Markup(StrEnum):
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    DISCORD = "discord"


def show(
    game: GamePath,
    viewer: Viewer = "public",
    turn: EarlierTurn = None,
    as_json: AsJson = False,
    brief: Annotated[bool, Option("--brief", help="Only the briefing.")] = False,
    post: Annotated[
        Markup | None, Option(case_sensitive=False, help="The briefing and story, for pasting.")
    ] = None,
    out: OutFile = None,
) -> None:
    """Print a report."""
    if brief and as_json:
        raise BadParameter(
            "Give it without --json, which has the briefing too.", param_hint="--brief"
        )
    if post and as_json:
        raise BadParameter("Give it without --json.", param_hint="--post")
    from pbem.campaign.showing import briefing_text, post_text, report_text, viewer_at
    from pbem.campaign.storage.locking import opened
    from pbem.view.view import PUBLIC

    folder = opened(game)
    viewer = viewer_at(folder, viewer, turn)
    if post:
        text = post_text(folder, viewer, turn, post, brief)
    elif brief:
        text = briefing_text(folder, viewer, turn)
    else:
        text = report_text(folder, viewer, turn, as_json)
    print_or_write(text, out, is_public=viewer == PUBLIC)


def map_(
    game: GameOrExport,
    out: Annotated[Path, Argument(metavar="OUT.png", help="The file to write.")],
    viewer: Viewer = "public",
    turn: EarlierTurn = None,
) -> None:
    """Draw the map as a PNG, for forums and chat."""
    from pbem.campaign.auditing.exporting import unpacked
    from pbem.campaign.showing import write_map

    with unpacked(game) as folder:
        write_map(folder, out, viewer, turn)
    say(f"The map is in {out}.")


def history(
    game: GameOrExport,
    out: Annotated[Path, Argument(metavar="OUT", help="A new folder, or an earlier history.")],
    viewer: Viewer = "public",
    reveal: Annotated[
        bool, Option("--reveal", help="Once the game is over: show runes, hands and plans.")
    ] = False,
) -> None:
    """Write the campaign so far as a static site."""
    from pbem.campaign.auditing.exporting import unpacked
    from pbem.campaign.showing import write_history

    with unpacked(game) as folder:
        write_history(folder, out, viewer, reveal)
    say(f"Open {out / 'index.html'} in a browser.")


def export(
    game: GamePath, out: Annotated[Path, Argument(metavar="OUT.zip", help="A new file.")]
) -> None:
    """Pack up a finished game, without keys, addresses or private messages."""
    from pbem.campaign.auditing import exporting
    from pbem.campaign.storage.locking import opened

    exporting.export(opened(game), out)
    say(f"{out} may go to anyone. They can check it with `pbem verify`.")


def verify(
    game: GameOrExport,
    kept: Annotated[
        list[Path] | None,
        Argument(metavar="[KEPT]...", help="Your own report.json and order files."),
    ] = None,
    strategists: Annotated[
        bool, Option("--strategists", help="Also check that they chose their orders. It is slow.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Replay a game from its seed, and check that nothing has been changed."""
    from pbem.campaign.auditing import verifying
    from pbem.campaign.auditing.exporting import unpacked

    with unpacked(game) as folder:
        found = verifying.verify(folder, expanded(kept or []), strategists)
    if as_json:
        say_json(vars(found))
    elif found.verdict == "verified":
        say(f"Verified: the seed gives every turn and correction, {found.links} links in all.")
        if found.kept:
            say(f"The files that you kept ({found.kept}) agree with it.")
        if found.seed_chosen:
            say("The seed was chosen, not drawn at random.")
        say(*found.notes, f"SHA-256 of the seed: {found.seed_hash}")
        if found.head:  # the chain begins with turn 0
            say(f"Head of the chain:   {found.head}")
    else:
        what = "Tampered with, or damaged" if found.verdict == "tampered" else "Not verified"
        complain(
            f"{what}. The first difference is at turn {found.turn}, in {found.file}.", found.cause
        )
    if found.verdict != "verified":
        raise Exit(1)

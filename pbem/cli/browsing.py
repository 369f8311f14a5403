"""Commands that read the archive."""

from pathlib import Path

import click
from click import UsageError, argument, option
from click.exceptions import Exit

from pbem.cli import options
from pbem.cli.options import PATH, expanded, flag
from pbem.cli.out_file import print_or_write
from pbem.cli.terminal import complain, say, say_json

_MARKUP = click.Choice(["markdown", "bbcode", "discord"], case_sensitive=False)


@click.command()
@options.game
@options.viewer
@options.earlier_turn
@options.as_json
@flag("--brief", "Only the briefing.")
@option("--post", type=_MARKUP, help="The briefing and story, for pasting.")
@options.out_file
def show(
    game: Path,
    viewer: str,
    turn: int | None,
    as_json: bool,
    brief: bool,
    post: str | None,
    out: Path | None,
) -> None:
    """Print a report."""
    if brief and as_json:
        raise UsageError("Give --brief without --json, which has the briefing too.")
    if post and as_json:
        raise UsageError("Give --post without --json.")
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


@click.command("map")
@options.game_or_export
@argument("out", type=PATH, metavar="OUT.png", help="The file to write.")
@options.viewer
@options.earlier_turn
def map_(game: Path, out: Path, viewer: str, turn: int | None) -> None:
    """Draw the map as a PNG, for forums and chat."""
    from pbem.campaign.auditing.exporting import unpacked
    from pbem.campaign.showing import write_map

    with unpacked(game) as folder:
        write_map(folder, out, viewer, turn)
    say(f"The map is in {out}.")


@click.command()
@options.game_or_export
@argument("out", type=PATH, help="A new folder, or an earlier history.")
@options.viewer
@flag("--reveal", "Once the game is over: show runes, hands and plans.")
def history(game: Path, out: Path, viewer: str, reveal: bool) -> None:
    """Write the campaign so far as a static site."""
    from pbem.campaign.auditing.exporting import unpacked
    from pbem.campaign.showing import write_history

    with unpacked(game) as folder:
        write_history(folder, out, viewer, reveal)
    say(f"Open {out / 'index.html'} in a browser.")


@click.command()
@options.game
@argument("out", type=PATH, metavar="OUT.zip", help="A new file.")
def export(game: Path, out: Path) -> None:
    """Pack up a finished game, without keys, addresses or private messages."""
    from pbem.campaign.auditing import exporting
    from pbem.campaign.storage.locking import opened

    exporting.export(opened(game), out)
    say(f"{out} may go to anyone. They can check it with `pbem verify`.")


@click.command()
@options.game_or_export
@argument("kept", type=PATH, nargs=-1, help="Your own report.json and order files.")
@flag("--strategists", "Also check that they chose their orders. It is slow.")
@options.as_json
def verify(game: Path, kept: tuple[Path, ...], strategists: bool, as_json: bool) -> None:
    """Replay a game from its seed, and check that nothing has been changed."""
    from pbem.campaign.auditing import verifying
    from pbem.campaign.auditing.exporting import unpacked

    with unpacked(game) as folder:
        found = verifying.verify(folder, expanded(kept), strategists)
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

"""Commands that put a mishap right."""

from pathlib import Path

import click
from click import UsageError, argument, option

from pbem.cli import options
from pbem.cli.moderating import hand_out
from pbem.cli.options import PATH, Whole, flag
from pbem.cli.posting import judge_late_mail
from pbem.cli.terminal import say

_reason = option("--reason", required=True, help="Why. Every player is shown it.")


@click.command()
@options.game
@option("--to", type=Whole(), required=True, help="The turn to make the latest again.")
@_reason
@flag("--reshuffle", "New cards, since the players have seen these.")
def rollback(game: Path, to: int, reason: str, reshuffle: bool) -> None:
    """Withdraw turns, keep them, and put their orders back in the inbox."""
    from pbem.campaign.corrections.rollback import roll_back
    from pbem.campaign.storage.folder import Folder

    folder = Folder(game)
    filed, returning, is_seed_known, rekeyed = roll_back(folder, to, reason, reshuffle)
    if filed.entry.is_in_setup:
        say("The set-up starts again, with the same draw.")
        hand_out(folder, *filed)
        return
    kept = filed.entry.path
    say(f"Turn {to} is the latest again. Later turns and their orders are in {kept}.")
    if any(kept.glob("taken/*")):
        say(f"What was waiting in the inbox is in {kept / 'taken'}.")
    if returned := sorted(path.name for path in kept.glob("returned/*")):
        say(f"Back in the inbox: {', '.join(returned)}. See that they stand with `pbem status`.")
    say("The decks are reshuffled." if reshuffle else "The same orders will draw the same cards.")
    for name in returning:
        say(f"{name} had resigned. If that file is run again, they resign again.")
    if rekeyed:
        say(
            f"A change of seat was damaged, so these have new keys: {', '.join(rekeyed)}.",
            "See that the right person holds each seat before you send the reports.",
        )
    if is_seed_known:
        say("A final report has shown the seed. If you sent it, roll back again with --reshuffle.")
    judge_late_mail(game, to + 1)
    hand_out(folder, *filed)


@click.command()
@options.game
@argument("patch", type=PATH, help="TOML, in the shape of a position.")
@_reason
def amend(game: Path, patch: Path, reason: str) -> None:
    """Correct the present position, and reissue the reports."""
    from pbem.campaign.corrections import amendment
    from pbem.campaign.storage.folder import Folder

    folder = Folder(game)
    filed = amendment.amend(folder, patch, reason)
    say("The position is amended. Each report lists as much of the change as its reader may see.")
    if (filed.entry.path / "stopped").is_dir():
        say("The season had stopped at a question. It starts again, with its first orders.")
    hand_out(folder, *filed)


@click.command()
@options.game
@argument("player", help="The seat, which keeps its name.")
@_reason
@flag("--bot", "Hand it to a bot.")
@flag("--person", "Hand it to a person.")
@option("--email", metavar="ADDRESS", help="That person's, for game.toml.")
@option("--name", help="That person's own, to show beside the seat's.")
@option("--language", metavar="TAG", help="That person's: en, or zh-Hant.")
def seat(
    game: Path,
    player: str,
    reason: str,
    bot: bool,
    person: bool,
    email: str | None,
    name: str | None,
    language: str | None,
) -> None:
    """Hand a seat to another person or a bot, or back. The old key stops working."""
    from pbem.campaign.corrections.seat import change_seat, lapsing
    from pbem.campaign.links import issue
    from pbem.campaign.storage import link_file
    from pbem.campaign.storage.folder import Folder
    from pbem.campaign.storage.locking import locked

    if bot == (person or email is not None):
        raise UsageError("Give either --bot, or --person or --email ADDRESS.")
    for given, value in (("--name", name), ("--language", language)):
        if bot and value is not None:
            raise UsageError(f"{given} goes with --person or --email.")
    folder = Folder(game)
    with locked(folder):
        player, had_orders, had_held, had_questions = lapsing(folder, player, bot)
        filed = change_seat(folder, player, bot, email, reason, name=name, language=language)
    say("A bot now plays the seat." if bot else "The seat has a new key, and the old one is dead.")
    again = "" if bot else " The new holder must send their own."
    if had_orders:
        say(f"{player}'s waiting orders have left the inbox, and will not be played.{again}")
    if had_held:
        say(f"The orders that {player} had sent a turn ahead are set aside.")
    if had_questions:
        say(f"{player}'s questions wait no longer, since an answer would go to the new holder.")
    is_mailed = filed.settings.web.url and filed.settings.email(player)  # their mail has the link
    if not (bot or is_mailed) and (filed.settings.web.url or (game / link_file.FILE).exists()):
        say("The old link is dead too. This is for the new holder alone:", issue(game).urls[player])
    elif not bot:
        say("The new holder's report comes with the seat's history.")
    hand_out(folder, *filed)

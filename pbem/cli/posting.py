"""Commands that let a game run itself, by mail and chat."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import UsageError, option
from click.exceptions import Exit

from pbem.cli import options
from pbem.cli.exit_status import PARTLY_DONE, REFUSED, step_by_step
from pbem.cli.options import PATH, expanded, flag
from pbem.cli.terminal import command, complain, say
from pbem.cli.usage import Group
from pbem.mail.late_mail import late_for

if TYPE_CHECKING:
    from pbem.campaign.tick.locked_game import News

_POSTING_AT_ONCE = 8


@click.group(cls=Group)
def mail() -> None:
    """Fetch orders from the mail, and send reports."""


@mail.command()
@options.game
@option("--from", "source", type=PATH, help="An .eml file, an mbox or a Maildir.")
def fetch(game: Path, source: Path | None) -> None:
    """Take in the orders that have come by mail. It writes their receipts too."""
    from pbem.campaign.tick.locked_game import News
    from pbem.mail import fetching
    from pbem.mail.open_game import open_game

    news = News()
    try:
        with step_by_step(if_stopped=PARTLY_DONE), open_game(game, news) as opened:
            others = fetching.fetch(opened, source)
        news.done = news.done or ["There is no new mail for this game."]
        if others:
            news.done.append(f"Left alone, with no key of this game: {others}.")
        news.done.append(f"Next: {command('mail send', game)}, for any receipts.")
    finally:
        tell(news)


@mail.command()
@options.game
@option("--again", multiple=True, metavar="WHO", help="Resend a report: a player, public or all.")
@options.earlier_turn
def send(game: Path, again: tuple[str, ...], turn: int | None) -> None:
    """Send the reports and receipts that are owed. With no server, leave them in outbox/."""
    from pbem.campaign.tick.locked_game import News
    from pbem.mail import sending
    from pbem.mail.open_game import open_game

    if turn is not None and not again:
        raise UsageError("--turn goes with --again.")
    with step_by_step(if_stopped=REFUSED), open_game(game, news := News()) as opened:
        sending.queue_reports(opened)
        if again:
            sending.resend(opened, again, turn)
        sending.deliver(opened, retry_refused=True)
    if not opened.settings.mail.smtp and (ready := sorted(opened.outbox.glob("*.eml"))):
        news.done += ["Send these with your mail program, and then delete them:"]
        news.done += [f"  {path}" for path in ready]
    if not (news.done or news.troubles):
        news.done.append("Nothing is owed.")
    if tell(news):
        raise Exit(1)


@click.command()
@options.games
def tick(games: tuple[Path, ...]) -> None:
    """Fetch, remind, run the season if due, send and post. For cron; silent when idle."""
    from concurrent.futures import ThreadPoolExecutor

    from pbem.chat import ticking as chat
    from pbem.mail import ticking

    with step_by_step(if_stopped=REFUSED):
        once_each = {os.path.realpath(game): game for game in expanded(games)}.values()
        troubles = {}
        for game in once_each:
            tell(news := ticking.tick(game), f"{game}: ")
            troubles[game] = news.troubles
        # Last, and side by side, so that a slow service holds up no season and no other game.
        with ThreadPoolExecutor(_POSTING_AT_ONCE) as pool:
            for game, news in zip(once_each, pool.map(chat.tick, once_each), strict=True):
                tell(news.without(troubles[game]), f"{game}: ")
                troubles[game] += news.troubles
    if any(troubles.values()):
        raise Exit(1)


@click.command()
@options.game
@option("--extend", default="", metavar="TIME", help='By this much, such as "2 days".')
@option("--to", default="", metavar="WHEN", help='Such as "2027-01-31 18:00".')
@flag("--pause", "Ticks run no season.")
@flag("--resume", "Go on, with a fresh deadline.")
@option("--away", default="", metavar="WHO", help='Is away until the day in --to; or --to "back".')
def deadline(game: Path, extend: str, to: str, pause: bool, resume: bool, away: str) -> None:
    """Move the deadline, pause the game, or say who is away. The next mail tells the players."""
    from pbem.campaign import deadlines
    from pbem.campaign.absence.going import grant
    from pbem.campaign.storage.folder import Folder
    from pbem.campaign.storage.locking import locked
    from pbem.reading.problems import Refusal

    if away and not to:
        raise UsageError("--away goes with --to DAY.")
    if sum(map(bool, (extend, to, pause, resume))) != 1:
        raise UsageError("Give one of --extend, --to, --pause and --resume.")
    with locked(folder := Folder(game)):
        settings = folder.settings(save := folder.save())
        if save.position.winner:
            raise Refusal.because("The game is over.", "It has no deadline.")
        if away:
            say(grant(folder, save, settings, away, to))
            moved = deadlines.deadline_of(folder, settings)
        elif pause or resume:
            moved = deadlines.pause(folder, settings, pause)
        else:
            moved = deadlines.extend(folder, settings, extend, to)
    say(f"Deadline: {moved.in_words(settings) or 'none'}.")


def judge_late_mail(game: Path, turn: int) -> None:
    """Puts in the inbox whatever came too late for a turn that a rollback has opened again."""
    if not late_for(game, turn):
        return

    from pbem.campaign.storage.folder import Folder
    from pbem.campaign.storage.locking import locked
    from pbem.campaign.tick.locked_game import News
    from pbem.mail.fetching import take_late_mail
    from pbem.mail.open_game import OpenGame

    with locked(folder := Folder(game)):
        take_late_mail(opened := OpenGame(folder, news := News()))
        opened.remember()
    if news.done:
        say(f"Mail that had come too late for turn {turn} has been judged again.")
    tell(news)


def tell(news: "News", prefix: str = "") -> bool:
    """Whether anything went wrong."""
    for line in news.done:
        say(prefix + line)
    for line in news.troubles:
        complain(prefix + line.removeprefix(prefix))
    return bool(news.troubles)

"""Commands that get a game going."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import UsageError, option
from click.exceptions import Exit

from pbem.cli import options
from pbem.cli.options import LEVEL, PATH, flag, number
from pbem.cli.terminal import complain, say
from pbem.cli.usage import Sectioned, under

if TYPE_CHECKING:
    from pbem.campaign.settings.arrangements import Arrangements
    from pbem.campaign.storage.save import BotLevel
    from pbem.rules.questions import Asked

_PACE, _MAIL, _LINKS = "Pace", "Mail", "Links and chat"
_SEAT = "NAME[:FACTIONS]"
_ASK = click.Choice(["setup", "card", "turn", "rune", "battle", "all"], case_sensitive=False)


@click.command(cls=Sectioned)
@options.game
@option(
    "--player", multiple=True, metavar=_SEAT, help="Once for each player: ann, or bob:elves,orcs."
)
@option("--bot", multiple=True, metavar=_SEAT, help="A seat that a bot plays.")
@option(
    "--bot-level",
    type=LEVEL,
    default="strategist",
    show_default=True,
    help="Of the bots, and of any that later takes a player's seat.",
)
@option("--scenario", type=PATH, metavar="FILE", help="Start from this position instead.")
@option("--seed", help="Repeatable chance, for tests. Not for real games.")
@options.pack
@option("--send-to", default="", metavar="ADDRESS", help="Where players are to send their orders.")
@option("--note", default="", help="Your own words in the invitation.")
@option(
    "--language",
    multiple=True,
    metavar="[NAME=]TAG",
    help="The game's, or one player's: en or zh-Hant.",
)
@number("--years", 1, 20, "The game's length; 6 unless given.")
@number("--runes-to-win", 1, 99, "Real runes needed; 6 unless given.")
@flag("--no-events", "No season cards: simpler.")
@option(
    "--ask",
    type=_ASK,
    multiple=True,
    metavar="KIND",
    help=f"Stop to ask: {', '.join(_ASK.choices)}.",
)
@under(_PACE, "--every", "PERIOD", 'The time for a turn, such as "3 days".')
@under(_PACE, "--weekdays", "DAYS", "Or when orders are due: mon,thu.")
@under(_PACE, "--time", "HH:MM", "The deadline's time of day.")
@under(_PACE, "--zone", "NAME", "Its time zone, such as Europe/London.")
@under(_MAIL, "--email", "NAME=ADDRESS", "A player's address.", multiple=True)
@under(_MAIL, "--moderator", "ADDRESS", "Yours, for questions and trouble.")
@under(_MAIL, "--smtp", "HOST[:PORT]", "The server that sends the mail.")
@under(_MAIL, "--imap", "HOST[:PORT]", "The server with the mailbox.")
@under(_MAIL, "--mail-user", "LOGIN", "The login, if it is not --send-to.")
@under(_MAIL, "--password-file", "FILE", "A file with its password.")
@under(_MAIL, "--password-env", "NAME", "Or a variable that holds it.")
@under(_MAIL, "--password-command", "PROGRAM", "Or a command that prints it.")
@under(_MAIL, "--ca-file", "FILE", "A certificate of your own to trust.")
@under(_LINKS, "--url", "ADDRESS", "What the private links begin with.")
@under(_LINKS, "--chat-file", "FILE", "A file with the channel's address.")
@under(_LINKS, "--chat-env", "NAME", "Or a variable that holds it.")
@under(_LINKS, "--chat-command", "PROGRAM", "Or a command that prints it.")
def new(
    game: Path,
    player: tuple[str, ...],
    bot: tuple[str, ...],
    bot_level: "BotLevel",
    scenario: Path | None,
    seed: str | None,
    pack: Path | None,
    years: int | None,
    runes_to_win: int | None,
    no_events: bool,
    ask: "tuple[Asked, ...]",
    email: tuple[str, ...],
    language: tuple[str, ...],
    **arrangements: Any,
) -> None:
    """Set up a game, and write everyone's first report. With no players, it asks."""
    from pbem.campaign.founding import Entrant, entrant_in, found_game, found_scenario
    from pbem.campaign.settings.arrangements import Arrangements
    from pbem.cli.next_steps import tell_what_next
    from pbem.pack.loader import STANDARD
    from pbem.rules.position import Rules

    must_ask = not (player or bot or scenario) and _is_at_terminal()
    if bool(player or bot) == bool(scenario) and not must_ask:
        raise UsageError("Give --player NAME for each player, or else --scenario FILE.")
    if scenario and (years or runes_to_win or no_events):
        raise UsageError("A scenario sets these in its own [rules] table.")
    arranged = Arrangements(email=list(email), language=list(language), **arrangements)
    pack = pack or STANDARD
    asked = list(dict.fromkeys(ask))
    rules = Rules(years or Rules.years, runes_to_win or Rules.runes_to_win, not no_events, asked)
    if scenario:
        folder = found_scenario(game, scenario, seed, pack, arranged, asked, bot_level)
    elif must_ask:
        from pbem.cli.interview import interviewed

        answers = interviewed(game, arranged, pack, rules)
        with _kept(answers.secrets, arranged):
            folder = found_game(game, answers.entrants, rules, seed, pack, arranged, bot_level)
    else:
        entrants = [Entrant(*entrant_in(text)) for text in player]
        entrants += [Entrant(*entrant_in(text), is_bot=True) for text in bot]
        folder = found_game(game, entrants, rules, seed, pack, arranged, bot_level)
    tell_what_next(folder, was_asked=must_ask)


def _is_at_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def _kept(secrets: Mapping[str, str], arranged: "Arrangements") -> Iterator[None]:
    """Puts each in a private file, outside the game's folder, which may be copied or handed on."""
    from secrets import token_hex

    from pbem.campaign.storage.changes import counted_apart, has_changed
    from pbem.campaign.storage.disk import write_file

    home = Path(click.get_app_dir("pbem"))
    paths = {field: home / f"{field.removesuffix('_file')}-{token_hex(4)}.txt" for field in secrets}
    try:
        for field, path in paths.items():
            with counted_apart():
                write_file(path, secrets[field] + "\n")
            setattr(arranged, field, str(path))
        yield
    finally:
        for path in () if has_changed() else filter(Path.exists, paths.values()):
            path.unlink()
    for path in paths.values():
        say(f"What you typed unseen is in {path}, which only you can read.")


@click.command()
@options.game
@flag("--post", "Also post a trial line to the chat.")
def doctor(game: Path, post: bool) -> None:
    """Try the settings, mail, links, chat and schedule, and say what to mend. Changes nothing."""
    from pbem.doctor import examine

    faults = 0
    for topic, (verdict, text) in examine(game, post):
        say(f"{verdict:4}  {topic:8}  {' '.join(text.split())}")
        faults += verdict == "MEND"
    if faults:
        complain(f"To mend: {faults}.")
        raise Exit(1)

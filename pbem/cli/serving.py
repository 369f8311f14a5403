"""Commands for playing by private links."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import UsageError, argument, option

from pbem.cli import options
from pbem.cli.options import LEVEL, PATH, expanded, number
from pbem.cli.posting import tell
from pbem.cli.terminal import command, complain, say, say_json, say_table

if TYPE_CHECKING:
    from socket import socket

    from pbem.campaign.links import Links
    from pbem.campaign.storage.save import BotLevel

_NO_TLS = (
    "Warning: {way}, so anyone on the way can read a link, and take that seat. "
    "Put a proxy with TLS in front; the manual's page on links shows how."
)
_NO_URL = (
    "game.toml has no `url` under [web], so these begin with {url}. That works on this computer "
    "alone, and not if `serve` is given another --port. For other people or another port, set "
    "`url`; the end of each link stays the same."
)


@click.command()
@options.game
@options.as_json
def links(game: Path, as_json: bool) -> None:
    """Print each person's private link, and the spectators'."""
    from pbem.campaign.links import issue
    from pbem.campaign.settings.web_table import LOCAL_URL

    issued = issue(game)
    _warn_if_exposed(game, issued)
    if as_json:
        say_json(issued.urls)
        if not issued.web.url:
            complain(_NO_URL.format(url=LOCAL_URL))
        return
    say("Send each player their own link, and nobody else's. The public one is for spectators.")
    say_table(list(issued.urls.items()))
    if not issued.web.url:
        say(_NO_URL.format(url=LOCAL_URL))
    say(f"They work while this runs: {command('serve', game)}")


@click.command()
@options.games
@option(
    "--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen."
)
@number("--port", 0, 65535, "0 takes any free one.", default=8000, show_default=True)
def serve(games: tuple[Path, ...], host: str, port: int) -> None:
    """Serve the players' links, and tick the games, until Ctrl-C."""
    from pbem.campaign.links import issue_for_each
    from pbem.campaign.settings.web_table import LOCAL_URL, is_loopback
    from pbem.campaign.tick.idling import games_among
    from pbem.web.server import listening

    served = issue_for_each(games_among(expanded(games)))
    with listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        here = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        if not is_loopback(address):
            complain(_NO_TLS.format(way=f"{here} is open to the network without TLS"))
        for game, issued in served.items():
            if issued:
                _warn_if_exposed(game, issued)
        if here != LOCAL_URL and any(issued and not issued.web.url for issued in served.values()):
            complain(f"Links begin with {LOCAL_URL} until game.toml has `url` under [web].")
        count = f"{len(served)} games" if len(served) > 1 else str(*served)
        say(f"Serving {count} on {here}. `pbem links GAME` gives the links. Ctrl-C stops it.")
        _serve(list(served), listener)


@click.command()
@argument(
    "directory",
    type=PATH,
    default="pbem-play",
    metavar="[DIR]",
    help="Where the game is kept; pbem-play unless given.",
)
@option("--player", default="", metavar="NAME[:FACTIONS]", help="Your seat; captain unless given.")
@number("--bots", 1, 3, "Your rivals; 3 unless given.")
@option(
    "--bot-level", type=LEVEL, help="Strategists unless given. A general is easier, and quicker."
)
@number("--years", 1, 20, "The game's length; 6 unless given.")
@number("--port", 0, 65535, "8000 unless given, or any free one if that is taken.")
@options.language
def play(
    directory: Path,
    player: str,
    bots: int | None,
    bot_level: "BotLevel | None",
    years: int | None,
    port: int | None,
    language: str,
) -> None:
    """Play against bots in your browser. The same command resumes the game."""
    import webbrowser
    from threading import Thread

    from pbem.campaign.founding import Entrant, entrant_in
    from pbem.campaign.links import issue
    from pbem.campaign.solo import found_solo_game, set_language
    from pbem.campaign.storage.folder import Folder
    from pbem.reading.problems import Refusal
    from pbem.text.desk import KEPT_IN, TO_GO_ON
    from pbem.view.view import PUBLIC
    from pbem.web.server import listening

    is_begun = (directory / "turns").is_dir()
    if is_begun and (player or bots or bot_level or years):
        raise UsageError(f"{directory} has begun. To start another game, name another folder.")
    if is_begun and language:
        set_language(directory, language)
    try:
        listener = listening("127.0.0.1", 8000 if port is None else port)
    except Refusal:
        listener = listening("127.0.0.1", port or 0)
    with listener:
        if not is_begun:
            person, level = Entrant(*entrant_in(player or "captain")), bot_level or "strategist"
            found_solo_game(directory, person, bots or 3, years, level, language)
        tokens = issue(directory).tokens
        if len(people := [name for name in tokens if name != PUBLIC]) > 1:
            fix = f"Use `pbem links`, and then: {command('serve', directory)}"
            raise Refusal.because("Several people play in this game.", fix, directory)
        seat, save = [*people, PUBLIC][0], (folder := Folder(directory)).save()
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/{tokens[seat]}"
        with folder.settings(save).spoken_to(seat, save.position.pack):
            say(KEPT_IN(folder=str(directory)), link, TO_GO_ON(command=command("play", directory)))
        Thread(target=webbrowser.open, args=[link], daemon=True).start()  # some browsers block
        _serve([directory], listener, thinks_ahead=True)


def _warn_if_exposed(game: Path, issued: "Links") -> None:
    if issued.web.is_exposed:
        complain(_NO_TLS.format(way=f"`web.url` in {game / 'game.toml'} does not begin https://"))


def _serve(games: Sequence[Path], listener: "socket", thinks_ahead: bool = False) -> None:
    import signal
    import sys
    from threading import Lock

    from pbem.campaign.bot_seats import think_ahead
    from pbem.campaign.tick.locked_game import News
    from pbem.chat import ticking as chat
    from pbem.mail import ticking
    from pbem.web import server
    from pbem.web.ordering import PATIENCE
    from pbem.web.ticker import Ticker

    ticked, posted, printing = dict.fromkeys(games, News()), dict.fromkeys(games, News()), Lock()

    def report(game: Path, news: News, last: dict[Path, News]) -> None:
        """What the last tick said is not said again, minute after minute."""
        said, last[game] = last[game], news
        with printing:
            if news != said:
                tell(news, f"{game}: ")
            sys.stdout.flush()

    def tick(game: Path) -> None:
        report(game, ticking.tick(game, PATIENCE), ticked)
        poster.hurry(game)
        thinker.hurry(game)

    def post(game: Path) -> None:
        report(game, chat.tick(game, PATIENCE).without(ticked[game].troubles), posted)

    poster = Ticker(games, post)  # a clock of its own, so that a slow service holds up no season
    thinker = Ticker(games, think_ahead)
    sys.stdout.flush()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    poster.start()
    if thinks_ahead:
        thinker.start()  # never waited for, since it writes nothing
    try:
        server.serve(games, listener, tick, complain)
    finally:
        poster.stop()

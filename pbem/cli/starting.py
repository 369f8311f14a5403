"""Commands that get a game going."""

import unicodedata
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from pbem.cli.moderating import next_step
from pbem.cli.options import GamePath, PackPath
from pbem.cli.terminal import say, say_table


def new(
    game: GamePath,
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME[:FACTIONS]", help="Once for each player: ann, or bob:elves,orcs."),
    ] = None,
    bot: Annotated[
        list[str] | None, Option(metavar="NAME[:FACTIONS]", help="A seat that a general plays.")
    ] = None,
    scenario: Annotated[
        Path | None, Option(metavar="FILE", help="Start from this position instead.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="TEXT", help="Repeatable chance, for tests. Not for real games.")
    ] = None,
    pack: PackPath = None,
    send_to: Annotated[
        str, Option(metavar="ADDRESS", help="Where players are to send their orders.")
    ] = "",
    years: Annotated[
        int | None, Option(min=1, max=20, metavar="N", help="The game's length.", show_default="6")
    ] = None,
    runes_to_win: Annotated[
        int | None, Option(min=1, max=99, metavar="N", help="Real runes needed.", show_default="6")
    ] = None,
    no_events: Annotated[bool, Option("--no-events", help="No season cards: simpler.")] = False,
) -> None:
    """Set up a game, and write everyone's first report."""
    from pbem.campaign.founding import Entrant, found_game, found_scenario
    from pbem.pack.loader import STANDARD
    from pbem.rules.position import Rules

    if bool(player or bot) == bool(scenario):
        raise typer.BadParameter("Give --player NAME for each player, or else --scenario FILE.")
    if scenario and (years or runes_to_win or no_events):
        raise typer.BadParameter("A scenario sets these in its own [rules] table.")
    if scenario:
        folder = found_scenario(game, scenario, seed, pack or STANDARD, send_to)
    else:
        entrants = [Entrant(*entrant_in(text)) for text in player or ()]
        entrants += [Entrant(*entrant_in(text), is_bot=True) for text in bot or ()]
        rules = Rules(years or Rules.years, runes_to_win or Rules.runes_to_win, not no_events)
        folder = found_game(game, entrants, rules, seed, pack or STANDARD, send_to)
    position, ledger = folder.save()
    say(f"{game} is set up. Send each player their own folder, and nobody else's:")
    say_table(
        [
            (
                name,
                seat.faction,
                "a bot" if name in ledger.bots else str(folder.present.reports(name)),
            )
            for name, seat in position.players.items()
        ]
    )
    say(next_step(folder, position.next_turn))


def entrant_in(text: str) -> tuple[str, list[str]]:
    name, _, factions = unicodedata.normalize("NFC", text).partition(":")
    return " ".join(name.split()), [word.strip() for word in factions.split(",") if word.strip()]

"""Commands for those who write house packs."""

import sys
from pathlib import Path
from typing import Any

import click
from click import UsageError, argument, option

from pbem.cli import options
from pbem.cli.options import LEVEL, PATH, flag, number
from pbem.cli.out_file import print_or_write, print_or_write_json
from pbem.cli.terminal import say, say_table


@click.command()
@argument("directory", type=PATH, metavar="DIR", help="A new folder.")
def pack(directory: Path) -> None:
    """Write out the standard pack, for editing."""
    from pbem.campaign.founding import copy_standard_pack

    copy_standard_pack(directory)
    say(
        f"The standard pack is in {directory}. Edit its files as you like.",
        "Next: check it with `pbem reference --pack DIR`, and play it with `pbem new --pack DIR`.",
    )


@click.command()
@number("--games", 1, 100_000, "How many to play.", required=True)
@number("--players", 2, 4, "In each game; 4 unless given.")
@option("--level", type=LEVEL, multiple=True, help="Once for each seat; the rest are generals.")
@option("--seed", default="", help="The same text gives the same games.")
@number("--playouts", 1, 100_000, "A strategist's budget for a turn.")
@options.pack
@options.as_json
@options.json_file
def simulate(
    games: int,
    players: int | None,
    level: tuple[str, ...],
    seed: str,
    playouts: int | None,
    pack: Path | None,
    as_json: bool,
    out: Path | None,
) -> None:
    """Play many games between bots, and say how they went."""
    from collections import Counter
    from functools import partial

    from pbem.campaign.founding import pack_for
    from pbem.pack.loader import STANDARD
    from pbem.rules.position import Rules
    from pbem.simulation.games import Tally, on_all_cores, play_game, summary

    levels = list(level)
    seats = players or (len(levels) if len(levels) > 1 else 4)
    if len(levels) > min(seats, 4):
        raise UsageError("There are more levels than seats.")
    levels += ["general"] * (seats - len(levels))
    loaded = pack_for(pack or STANDARD, Rules(), seats)
    played = on_all_cores(partial(play_game, loaded, levels, seed, playouts=playouts or 0), games)
    total: Tally = Counter()
    is_watched = sys.stderr.isatty()
    with click.progressbar(played, games, "Playing", not is_watched, file=sys.stderr) as tallies:
        for tally in tallies:
            total.update(tally)
    if as_json or out:
        print_or_write_json(summary(total), out)
    else:
        _tell(summary(total))


def _tell(found: dict[str, Any]) -> None:
    def listed(key: str, unit: str = "") -> str:
        return ", ".join(f"{name}: {figure}{unit}" for name, figure in found[key].items()) or "none"

    say(f"{found['games']:,} games, of {found['average_turns']} turns on average.")
    for by in ("faction", "seat", "level"):
        say("", f"Wins by {by}, with a 95% margin:")
        say_table(
            [
                (
                    name,
                    "{percent}%".format_map(rate),
                    "± {margin}  ({wins} of {entries})".format_map(rate),
                )
                for name, rate in found[f"by_{by}"].items()
            ]
        )
    say("")
    say_table(
        [
            ("Endings", listed("endings")),
            ("Games ending in year", listed("last_year")),
            ("Runes gained a game", listed("runes_a_game")),
            ("Runes conquered a game", str(found["runes_conquered_a_game"])),
            ("Battles a game, with", listed("battles_a_game")),
            ("...with players, in years 1 and 2", str(found["early_battles_a_game"])),
            ("Units starved a seat", listed("starved_a_seat")),
            ("Games in which a title was taken", listed("titles_percent", "%")),
            ("Tactics cards played a game", listed("tactics_a_game")),
            ("Order cards", listed("cards_percent", "%")),
        ]
    )


@click.command()
@options.pack
@options.language
@flag("--rules", "Print the rules instead.")
@options.out_file
def reference(pack: Path | None, language: str, rules: bool, out: Path | None) -> None:
    """Check a pack, and print the text of all its units and cards, as Markdown."""
    from pbem.campaign.settings.game_file import option_language
    from pbem.pack.fitness import faults_for_play
    from pbem.pack.loader import STANDARD, load_pack
    from pbem.reports.rendering import reference_page, rules_page
    from pbem.text.languages import spoken

    tag = option_language(language)
    loaded = load_pack(pack or STANDARD, demands=lambda pack: faults_for_play(pack, years=0))
    with spoken(tag, loaded):
        page = rules_page() if rules else reference_page(loaded)
    print_or_write(page, out, is_public=True)

"""The player's commands. They need nothing but the player's own report."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import UsageError, argument, option
from click.exceptions import Exit

from pbem.cli import options
from pbem.cli.options import LEVEL, PATH, flag, number
from pbem.cli.out_file import print_or_write
from pbem.cli.terminal import complain, say, say_json
from pbem.text import verdicts

if TYPE_CHECKING:
    from pbem.forecast.checking import Verdict
    from pbem.view.view import View


@click.command()
@argument("orders", type=PATH, help="Your order file.")
@option("--report", type=PATH, metavar="FILE", help="Your report.json, if it is not beside ORDERS.")
@option("--game", type=PATH, metavar="GAME", help="The game's folder, instead.")
@options.as_json
def check(orders: Path, report: Path | None, game: Path | None, as_json: bool) -> None:
    """Say what your orders will do, and what is wrong with them."""
    from pbem.forecast.checking import check_orders, verdict_on
    from pbem.orders.model import MOST_BYTES
    from pbem.reading.document import read_bytes
    from pbem.view.view import MOST_REPORT_BYTES, read_view

    beside = orders.parent / "report.json"
    if (report and game) or not (report or game or beside.is_file()):
        raise UsageError(verdicts.WHICH_REPORT())
    raw = read_bytes(orders, MOST_BYTES)
    if game:
        from pbem.campaign.inbox.waiting import seat_of
        from pbem.campaign.storage.locking import opened

        save = (folder := opened(game)).save()
        seat = seat_of(folder, orders, raw, save, folder.settings(save))
        view = seat.view
    else:
        view = read_view(read_bytes(report or beside, MOST_REPORT_BYTES), str(report or beside))
    with _with_player(view):
        if game:
            verdict = verdict_on(seat.read(seat.file(raw), str(orders)), view, seat)
        else:
            verdict = check_orders(raw, str(orders), view)
        if as_json:
            say_json(verdict.as_json())
        else:
            _tell(verdict, verdicts.WHOSE(player=view.viewer, turn=view.next_turn))
    if verdict.errors:
        raise Exit(1)


@contextmanager
def _with_player(view: "View") -> Iterator[None]:
    """In their language, and only if they have orders to give."""
    from pbem.orders.reader import require_due
    from pbem.reading.problems import Refusal
    from pbem.text.languages import spoken_to
    from pbem.text.problems import worded

    with spoken_to(view):
        try:
            require_due(view)
        except Refusal as refused:
            complain(*map(worded, refused.problems))
            raise Exit(1) from None
        yield


def _tell(verdict: "Verdict", whose: str) -> None:
    from pbem.forecast import telling

    unread = [*lines, ""] if (lines := telling.unread_lines(verdict)) else []
    if verdict.errors:
        mistakes = [*telling.mended_lines(verdict), *telling.mistake_lines(verdict)]
        example = "\n".join(["", *telling.example_lines(verdict)])
        complain(*unread, *mistakes, verdicts.REJECTED(), example)
        return
    say(*unread, *telling.forecast_lines(verdict, whose))
    say("", verdicts.MEND_OR_SEND() if verdict.warnings else verdicts.SEND())


@click.command()
@argument("report", type=PATH, help="Your report.json.")
@option("--level", type=LEVEL, default="general", show_default=True, help="Which bot.")
@options.out_file
def bot(report: Path, level: str, out: Path | None) -> None:
    """Print the orders that a bot would send in your place, with its reasons."""
    from pbem.orders.writing import order_file
    from pbem.reading.document import read_bytes
    from pbem.reading.problems import Refusal
    from pbem.search.levels import bot_orders
    from pbem.text.order_words import in_own_words
    from pbem.view.view import MOST_REPORT_BYTES, read_view

    view = read_view(read_bytes(report, MOST_REPORT_BYTES), str(report))
    if out and out.exists() and out.samefile(report):
        raise Refusal.because("This is the report itself.", "Pick another name.", out)
    with _with_player(view):
        orders = order_file(in_own_words(view, bot_orders(view, level)))
    print_or_write(orders, out, is_public=False)


@click.command()
@option("--attacker", required=True, metavar="UNITS", help='Such as "3 footman, 2 knight".')
@option("--defender", default="", metavar="UNITS", help="The standing defenders.")
@option("--routed", default="", metavar="UNITS", help="Defenders routed earlier.")
@option(
    "--stronghold",
    type=click.Choice(["intact", "damaged"], case_sensitive=False),
    help="If there is one.",
)
@flag("--conquer", "Conquer, with supremacy.")
@option(
    "--marshal",
    type=click.Choice(["attacker", "defender"], case_sensitive=False),
    help="Who holds the title.",
)
@option(
    "--defences", default="", metavar="FACTION", help="The stronghold has this faction's defences."
)
@number("--battles", 1, 1_000_000, "How many to play.", default=2000, show_default=True)
@options.pack
@options.as_json
def odds(
    attacker: str,
    defender: str,
    routed: str,
    stronghold: str | None,
    conquer: bool,
    marshal: str | None,
    defences: str,
    battles: int,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Work out the odds of a battle, on a fresh deck."""
    from pbem.advice.armies import typed_matchup
    from pbem.advice.odds import odds_of
    from pbem.pack.loader import STANDARD, load_pack

    content = load_pack(pack or STANDARD)
    match = typed_matchup(
        content, attacker, defender, routed, stronghold or "", conquer, marshal or "", defences
    )
    found = odds_of(content, match, battles)
    if as_json:
        say_json(
            {
                "attacker_wins_percent": found.percent,
                "margin_percent": found.margin,
                "attacker_losses": round(found.attacker_losses, 2),
                "defender_losses": round(found.defender_losses, 2),
                "battles": found.battles,
            }
        )
        return
    say(
        f"The attacker wins {found.percent}% of {battles:,} battles, give or take {found.margin}.",
        f"On average the attacker loses {found.attacker_losses:.1f} units, "
        f"and the defender {found.defender_losses:.1f}.",
    )


@click.command()
@options.out_file
def schema(out: Path | None) -> None:
    """Print a JSON Schema of the order file, for editors."""
    from pbem.orders.schema import order_schema

    print_or_write(json.dumps(order_schema(), indent=2), out, is_public=True)

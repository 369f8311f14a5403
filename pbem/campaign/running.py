"""Runs the next season of a game's folder."""

from pathlib import Path
from typing import NamedTuple

from pbem.campaign.disk import write_folder
from pbem.campaign.folder import Folder, addressed_view
from pbem.campaign.inbox import Inbox, archiving, read_inbox
from pbem.campaign.publishing import turn_files
from pbem.campaign.save import Save, parse_save
from pbem.campaign.settings import Settings
from pbem.campaign.turns import play_turn
from pbem.orders.model import MOST_BYTES, Orders
from pbem.orders.reader import parse_orders, read_orders
from pbem.reading.problems import Problem, Refusal
from pbem.rules.events import Event, event_of
from pbem.rules.events.orders import OrdersRejected, OrdersRepaired
from pbem.rules.position import Position
from pbem.view.view import View


class Outcome(NamedTuple):
    position: Position
    settings: Settings
    absent: list[str]
    set_aside: list[Path]
    bots: list[str]


def run_season(folder: Folder, expected: int | None = None, allow_missing: bool = False) -> Outcome:
    with folder.locked():
        save = folder.save(folder.latest)
        settings, turn = folder.settings(save), save.position.next_turn
        _require_due(save.position, expected)
        inbox = read_inbox(folder, save, settings)
        _require_orders(folder, inbox, allow_missing)
        orders = {name: given for name in inbox.awaited if (given := inbox.orders(name))}
        absent = [name for name in inbox.awaited if name not in orders]
        written = {}
        for name in (name for name in save.position.in_play if name not in orders):
            view = addressed_view(save, settings, name, [])
            orders[name], written[f"orders/bots/{name}.toml"] = _stand_in(view, name in absent)
        position, events = play_turn(save.position, save.seed, orders, absent)
        files = turn_files(Save(position, save.ledger), settings, _receipts(inbox) + events, False)
        _require_readable(files["save.toml"], position)
        with archiving(folder, turn):
            write_folder(folder.turn(turn), files | written | _archived(inbox))
    unused = [sent.path for sent in inbox.submissions if not sent.orders]
    return Outcome(position, settings, absent, unused, save.ledger.bots)


def _stand_in(view: View, is_absent: bool) -> tuple[Orders, str]:
    """A bot writes an order file, and it is read like anyone's."""
    from pbem.bots.draft import order_file  # a game of people alone never needs these
    from pbem.bots.levels import bot_orders

    text = order_file(bot_orders(view, "steward" if is_absent else "general"))
    return read_orders(parse_orders(text.encode(), view.viewer), view), text


def _require_due(position: Position, expected: int | None) -> None:
    if position.winner:
        cause = f"The game is over: {position.winner} won in turn {position.turn}."
        raise Refusal.because(cause, "Read the last report with `pbem show`.")
    if expected not in (None, position.next_turn):
        cause = f"The next turn is {position.next_turn}, not {expected}."
        raise Refusal.because(cause, "See where the game stands with `pbem status`.")


def _require_readable(text: str, position: Position) -> None:
    """A save that would not open must never become the present: the game could not go on."""
    try:
        parse_save(text.encode(), "the new save", position.pack)
    except Refusal as refused:
        way_out = "This is a fault in pbem. The season was not run, and nothing has changed."
        raise Refusal(refused.problems, way_out) from None


def _require_orders(folder: Folder, inbox: Inbox, allow_missing: bool) -> None:
    """Two files from one player always stop the run: only the moderator knows which is meant."""
    problems = [conflict for name in inbox.awaited if (conflict := inbox.conflict(name))]
    way_out = "" if problems else "Or run with --allow-missing, to play for those without orders."
    if not allow_missing:
        for name in inbox.awaited:
            if not inbox.sent_by(name):
                fix = f"Put their file in {folder.inbox}, as {name}.toml."
                problems.append(Problem(f"{name} has sent no orders.", fix))
        problems += [problem for sent in inbox.submissions for problem in sent.problems]
    if problems:
        raise Refusal(problems, f"The season was not run, and nothing has changed. {way_out}")


def _receipts(inbox: Inbox) -> list[Event]:
    """Tells each player what was wrong with their file, or was mended in it."""

    def told(problems: list[Problem]) -> list[str]:
        return [str(problem._replace(file="")) for problem in problems]  # not the moderator's paths

    return [
        event_of(fact, "Y1", "orders", [name])
        for name in inbox.awaited
        for sent in inbox.sent_by(name)
        for fact in (OrdersRejected(told(sent.problems)), OrdersRepaired(told(sent.repairs)))
        if fact[0]
    ]


def _archived(inbox: Inbox) -> dict[str, bytes]:
    """Byte for byte. A file past the size limit was not read whole, so it stays in the inbox."""
    files = {"orders/": b""}
    for number, sent in enumerate(inbox.submissions, 1):
        if sent.orders:
            files[f"orders/{sent.player}.toml"] = sent.raw
        elif len(sent.raw) <= MOST_BYTES:
            files[f"orders/unused/{number}-{sent.path.name[-100:]}"] = sent.raw
    return files

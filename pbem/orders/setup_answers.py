"""Reads the answer to a question of the set-up: a faction, or where a piece goes."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from pbem.orders.model import Orders, SetupOrder
from pbem.reading.document import Document
from pbem.reading.problems import KeyPath, Misread, Problem, problem
from pbem.reading.spelling import choices, meanings, resolve
from pbem.reading.tables import plain
from pbem.rules.laying import Laying, edges_of, laid
from pbem.rules.questions import kinds_in
from pbem.rules.setup_choices import Choice, free_factions, misfit_of, pieces_held, room_for
from pbem.view.view import View

_LAYING = ("lay", "side", "of", "rotation")
ANSWERING = ("choice", "faction", *_LAYING)
"""The keys of `[setup]` that mean something only at such a question."""


class _Unfit(Exception):
    def __init__(self, key: str, found: Problem) -> None:
        self.path: KeyPath = ["setup", key]
        self.found = found


def supply_heading(document: Document) -> None:
    """In the set-up these keys can belong to no other table. Beside a `[setup]` they may clash."""
    loose = [typed for typed in document.data if meanings(typed, ANSWERING)]
    if loose and document.get("setup") is None:
        repair = document.locate(loose[:1], problem("repaired", kind="no-setup-heading", lines=1))
        document.repairs.append(repair._replace(key=""))
        document.data["setup"] = {typed: document.data.pop(typed) for typed in loose}


def mistakes_in(orders: Orders, view: View) -> Iterator[tuple[KeyPath, Problem]]:
    if orders.message:
        yield ["message"], problem("message-in-setup")
    try:
        _chosen(orders.setup, view)
    except _Unfit as unfit:
        yield unfit.path, unfit.found


def spelt_out(order: SetupOrder, view: View) -> SetupOrder:
    """A place can be described in several ways. This is the one that the engine knows."""
    choice = _chosen(order, view)
    if choice.faction:
        return replace(order, choice=None, faction=choice.faction)
    return replace(order, choice=None, **{key: getattr(choice, key) for key in _LAYING})


def choice_in(orders: Orders) -> Choice:
    """Of an answer that has been `spelt_out`."""
    order, waive = orders.setup, orders.standing.waive
    if "setup" in kinds_in(orders.this_season.waive or ()):
        waive = [*(waive or ()), "setup"]
    return Choice(order.lay, order.side, order.of, order.rotation or 0, order.faction, waive)


def table_of(choice: Laying) -> dict[str, object]:
    """As `[setup]` says it."""
    table: dict[str, object] = plain(choice)
    return table | ({"rotation": choice.rotation} if choice.lay else {})


def _chosen(order: SetupOrder, view: View) -> Choice:
    given = [key for key in ANSWERING if getattr(order, key) not in (None, "")]
    wanted = ("faction",) if view.setup_step == "faction" else _LAYING
    if stray := [key for key in given if key not in ("choice", *wanted)]:
        raise _Unfit(stray[0], problem("another-step", step=view.setup_step))
    if order.choice and given[1:]:
        raise _Unfit("choice", problem("choice-and-more", key=given[1]))
    if order.choice or not given:
        if (number := order.choice or 1) > len(view.offers):
            raise _Unfit("choice", problem("no-such-offer", most=len(view.offers)))
        return view.offers[number - 1]
    if not order.faction:
        return Choice(**asdict(_laying(order, view)))
    if order.faction not in (free := free_factions(view)):
        raise _Unfit("faction", problem("faction-taken", faction=order.faction, hint=choices(free)))
    return Choice(faction=order.faction)


def _laying(order: SetupOrder, view: View) -> Laying:
    step = view.setup_step
    pieces = {code: piece for piece in pieces_held(view, view.viewer, step) for code in piece}
    try:
        code = resolve(order.lay, pieces, "area", plurals=False)
    except Misread:
        raise _Unfit("lay", problem("not-in-hand", hint=choices(pieces))) from None
    if view.areas and not (order.side and order.of):
        raise _Unfit("lay", problem("laid-nowhere"))
    piece, rotation = pieces[code], order.rotation or 0
    room = room_for(view, piece, step)
    edges = edges_of(laid(piece, Laying(code, order.side, order.of, rotation), view.areas).values())
    for way, covered in room.places.items():
        if way.rotation == rotation and (covered.keys() == edges.keys() or not view.areas):
            return way
    if (misfit := misfit_of(view, edges, step)) == "overlap":
        raise _Unfit("lay", problem("piece-overlaps"))
    if step == "tile":
        raise _Unfit("lay", problem("tile-misfit", is_border=misfit == "border"))
    if misfit:
        raise _Unfit("lay", problem("home-misfit", is_border=misfit == "border"))
    raise _Unfit("lay", problem("home-too-near", apart=room.apart))

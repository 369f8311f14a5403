"""A view of a stopped season, or of the turn after, made fit for whatever plans a card."""

from collections import Counter
from dataclasses import replace

from pbem.pack.content import City
from pbem.rules.events import Event, facts
from pbem.rules.events.cards import CardsSeen
from pbem.rules.laying import Lands, area_of
from pbem.rules.order_cards import CARDS, Card, in_hand
from pbem.rules.position import season_of
from pbem.view.view import AreaView, View


def card_revealed(view: View) -> str:
    """Of one who is asked, once it is too late to change it."""
    return str(view.orders.get("card", "")) if view.question and view.question.is_revealed else ""


def cards_open(view: View) -> list[Card]:
    """Those for which orders can be written."""
    return [card for card in CARDS if card == card_revealed(view)] or in_hand(view.me.played)


def a_turn_on(view: View) -> View:
    """As much of the next turn's view as is certain: its number, and the cards of a new year."""
    turn, players = view.next_turn + 1, dict(view.players)
    if season_of(turn) == "spring":
        players[view.viewer] = replace(view.me, played=[])
    return replace(view, next_turn=turn, players=players, question=None, orders={})


def season_so_far(view: View) -> list[Event]:
    return view.news if view.question else []


def fresh_tactics(view: View) -> Counter[str]:
    """Those that the viewer has drawn in the season so far, and so cannot play in it (K2)."""
    seen = facts(view.events, CardsSeen) if view.question else []
    return Counter(c for each in seen if each.drawn and each.deck == "tactics" for c in each.cards)


def as_planned(view: View, with_fresh: bool = False) -> View:
    """The event and the set-up are past, and the viewer's card is back in their hand."""
    if not view.question:
        return view
    playable = Counter(view.me.tactics) - (Counter() if with_fresh else fresh_tactics(view))
    played = [card for card in view.me.played if card != card_revealed(view)]
    me = replace(view.me, played=played, tactics=sorted(playable.elements()))
    players = {**view.players, view.viewer: me}
    return replace(view, players=players, season_card="", setup_open=False)


def with_piece(view: View, lands: Lands, is_alone: bool = False) -> View:
    """The viewer's tile or home realm is on the table."""
    home = view.viewer if view.setup_step == "home" else ""
    added = {
        code: AreaView(**vars(area_of(land, City() if land.city else None)))
        for code, land in lands.items()
    }
    for area in added.values():
        area.home = area.owner = home
    return replace(view, areas=added if is_alone else {**view.areas, **added})

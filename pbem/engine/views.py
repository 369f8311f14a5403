"""The only gate from the truth to a viewer. It adds what may be known, and never deletes."""

from collections.abc import Iterable
from copy import deepcopy

from pbem.rules.events import EVERYONE, Event
from pbem.rules.position import Area, Piles, Player, Position
from pbem.view.view import MODERATOR, PlayerView, View


def view_of(truth: Position, viewer: str, events: Iterable[Event] = ()) -> View:
    unveiled = viewer == MODERATOR or bool(truth.winner)
    return View(
        viewer=viewer,
        next_turn=truth.next_turn,
        winner=truth.winner,
        rules=truth.rules,
        players={
            name: _player(player, unveiled or name == viewer)
            for name, player in truth.players.items()
        },
        areas={
            code: _area(area, unveiled or area.owner == viewer)
            for code, area in truth.areas.items()
        },
        decks=deepcopy(truth.decks) if viewer == MODERATOR else Piles(),
        discards=Piles(fate=list(truth.discards.fate)),
        pack=truth.pack,
        events=[event for event in events if _hears(viewer, event)],
    )


def _hears(viewer: str, event: Event) -> bool:
    return viewer == MODERATOR or viewer in event["audience"] or EVERYONE in event["audience"]


def _player(player: Player, knows_secrets: bool) -> PlayerView:
    seen = PlayerView(
        faction=player.faction,
        influence=player.influence,
        dials=player.dials.copy(),
        played=list(player.played),
        out=player.out,
    )
    if knows_secrets:
        seen.standing = player.standing
    return seen


def _area(area: Area, sees_rune: bool) -> Area:
    return Area(
        hex=area.hex,
        name=area.name,
        yields=area.yields,
        borders=area.borders,
        city=area.city,
        home=area.home,
        owner=area.owner,
        units=area.units.copy(),
        routed=area.routed.copy(),
        stronghold=area.stronghold,
        rune=area.rune if sees_rune or not area.rune else "hidden",
        activated=list(area.activated),
    )

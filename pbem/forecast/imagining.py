"""Imagines a whole position from what one player knows of it."""

from collections import Counter
from dataclasses import fields
from typing import Any, TypeVar

from pbem.rules.position import Area, Hero, Player, Position
from pbem.view.view import View

T = TypeVar("T")


def imagined(view: View) -> Position:
    """Rivals hold no secrets, and every hidden rune token is a decoy."""
    position = _as(Position, view)
    position.players = {name: _as(Player, player) for name, player in view.players.items()}
    position.heroes = {name: _as(Hero, hero) for name, hero in view.heroes.items()}
    position.areas = {code: _as(Area, area) for code, area in view.areas.items()}
    for area in position.areas.values():
        area.rune = "decoy" if area.rune == "hidden" else area.rune
    # An event may ask who holds most tactics cards, so rivals' hands must be the right size.
    held = Counter(view.me.tactics + view.discards.tactics)
    unseen = list((Counter(view.pack.cards("tactics")) - held).elements())
    for name, player in position.players.items():
        if name != view.viewer:
            player.tactics = [
                unseen.pop() for _ in range(min(len(unseen), view.players[name].hand_size))
            ]
    return position


def _as(kind: type[T], seen: Any) -> T:
    return kind(**{field.name: getattr(seen, field.name) for field in fields(kind)})  # type: ignore[arg-type]

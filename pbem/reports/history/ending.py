"""How the winner won: the verdict, the deciding rune, and where each of their runes came from."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pbem.reports.history.rune_trail import Moment, RuneTrail, turn_of
from pbem.rules.events import facts
from pbem.rules.events.realm import Won
from pbem.text import history_ending as told
from pbem.text.grammar import paragraph
from pbem.text.voice import Voice
from pbem.view.view import View


class Holding(NamedTuple):
    turn: int
    text: str


class Ending(NamedTuple):
    winner: str
    verdict: str
    race: str
    deciding: Moment | None
    holdings: list[Holding]


def ending(views: Sequence[View], trail: RuneTrail) -> Ending | None:
    last = views[-1]
    if not (wins := facts(last.events, Won)):
        return None
    won, voice = wins[-1], Voice(last)
    held = [
        (token.origin, area)
        for area, token in trail.tokens.items()
        if token.kind == "real" and last.areas[area].owner == won.player
    ]
    held.sort(key=lambda pair: (pair[0].turn, pair[1]))
    return Ending(
        won.player,
        told.verdict(won, last),
        paragraph(told.rivals(won), _lead(views, won.player)),
        _last_rise(trail, won.player) if won.how == "runes" else None,
        [Holding(origin.turn, told.holding(area, origin, voice)) for origin, area in held],
    )


def _lead(views: Sequence[View], winner: str) -> str:
    def is_ahead(view: View) -> bool:
        return all(view.runes(winner) > view.runes(p) for p in view.players if p != winner)

    ahead = list(takewhile(is_ahead, reversed(views)))
    if not ahead:
        return ""
    return told.lead(winner, turn_of(ahead[-1]), seasons=len(ahead))


def _last_rise(trail: RuneTrail, winner: str) -> Moment | None:
    rises = [
        moment
        for moments in trail.moments.values()
        for moment in moments
        if any(player == winner and after > before for player, before, after in moment.swings)
    ]
    return rises[-1] if rises else None

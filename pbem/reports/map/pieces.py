"""A tile or a home realm that is still in its player's hand, drawn each way round."""

from typing import NamedTuple

from pbem.reports.map.atlas import Atlas
from pbem.rules.laying import Lands, moved
from pbem.rules.setup_choices import pieces_held
from pbem.view.planning import with_piece
from pbem.view.view import View


class Turning(NamedTuple):
    id: str
    atlas: Atlas
    handle: tuple[int, int]
    """The middle of its first area, by which it is put down."""


def in_hand(view: View) -> list[Lands]:
    return pieces_held(view, view.viewer, view.setup_step) if view.offers else []


def drawing_id(piece: int, rotation: int) -> str:
    return f"piece-{piece}-{rotation}"


def turnings(view: View) -> list[Turning]:
    found = []
    for number, piece in enumerate(in_hand(view)):
        for rotation in range(6):
            atlas = Atlas(with_piece(view, moved(piece, rotation, (0, 0)), is_alone=True))
            found.append(Turning(drawing_id(number, rotation), atlas, atlas.at[next(iter(piece))]))
    return found

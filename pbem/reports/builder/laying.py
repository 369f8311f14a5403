"""The builder's sections for a question of the set-up: a faction, or a piece and its places."""

from pbem.orders.setup_answers import table_of
from pbem.reports.builder.controls import Control, option, pick, section
from pbem.reports.map.atlas import RADIUS, Atlas
from pbem.reports.map.pieces import drawing_id, in_hand
from pbem.rules.laying import Lands, laid, moved
from pbem.rules.setup_choices import free_factions, room_for
from pbem.text import legend, setup
from pbem.text.questions import YOUR_ANSWER
from pbem.text.words import titled
from pbem.view.view import View


def laying_sections(view: View) -> list[Control]:
    leaving = pick("", "waive", [option(setup.LEAVE_IT(), ["setup"])], setup.ASK_ME())
    return [
        section(YOUR_ANSWER(), "setup", [_pieces(view) if in_hand(view) else _faction(view)]),
        section(setup.THE_REST(), "standing", [leaving], folded=True),
    ]


def _faction(view: View) -> Control:
    factions = {name: view.pack.factions[name] for name in free_factions(view)}
    options = [
        option(titled(name), name, face=[setup.start_of(faction), setup.defences_of(faction)])
        for name, faction in factions.items()
    ]
    return pick(setup.FACTION(), "faction", options, look="hand", lacking=setup.PICK_A_FACTION())


def _pieces(view: View) -> Control:
    atlas = Atlas(view)
    return {
        "kind": "lay",
        "label": "",
        "key": [],
        "pieces": [_piece(view, atlas, n, piece) for n, piece in enumerate(in_hand(view))],
        "offers": [option(setup.numbered(n), table_of(o)) for n, o in enumerate(view.offers, 1)],
        "left": setup.TURN_LEFT(),
        "right": setup.TURN_RIGHT(),
        "closer": legend.ZOOM_IN(),
        "farther": legend.ZOOM_OUT(),
        "nowhere": setup.NO_PLACE(),
    }


def _piece(view: View, atlas: Atlas, number: int, piece: Lands) -> Control:
    handle, turnings = next(iter(piece)), []
    ways = room_for(view, piece, view.setup_step).places
    for rotation in range(6):
        places = [
            [*atlas.point(laid(piece, way, view.areas)[handle].hex), table_of(way)]
            for way in ways
            if way.rotation == rotation
        ]
        box = _box(atlas, moved(piece, rotation, (0, 0)))
        turnings.append({"drawing": drawing_id(number, rotation), "box": box, "places": places})
    return {
        "label": setup.piece_name(view, piece),
        "areas": list(piece),
        "hint": setup.TAP(area=handle),
        "turnings": turnings,
    }


def _box(atlas: Atlas, piece: Lands) -> str:
    """The `viewBox` of its drawing, which has its first area at the origin."""
    xs, ys = zip(*(atlas.point(land.hex) for land in piece.values()), strict=True)
    left, top = min(xs) - xs[0] - RADIUS, min(ys) - ys[0] - RADIUS
    return f"{left} {top} {max(xs) - min(xs) + 2 * RADIUS} {max(ys) - min(ys) + 2 * RADIUS}"

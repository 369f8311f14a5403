"""Where things stand now, as tables that the Markdown and HTML reports both lay out."""

from collections.abc import Iterable, Sequence

from pbem.pack.terms import RESOURCES
from pbem.reading.tables import plain
from pbem.reports.grid import Grid
from pbem.reports.sections.review import Remark
from pbem.rules.board import Board
from pbem.rules.economy import levy, spaces
from pbem.rules.order_cards import CARDS, Card, has_supremacy
from pbem.text import tables
from pbem.text.card_text import order_card_text
from pbem.text.catalogue import per_language
from pbem.text.grammar import commas, noted
from pbem.text.legend import area_label, features, garrison
from pbem.text.standing_orders import habit, preference
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, card_name, roster, shown_as, titled
from pbem.view.view import View


def players(view: View) -> Grid:
    rows = []
    for name, player in view.players.items():
        realm, shown = view.realm(name).values(), shown_as(name, view.names)
        rows.append(
            [
                tables.OUT(player=shown) if player.out else shown,
                titled(player.faction),
                str(len(realm)),
                str(sum(area.size for area in realm)),
                _rune_tokens([area.rune for area in realm if area.rune]),
                *map(str, (player.influence, player.tactics_count, player.quests_count)),
                *(str(player.dials[dial]) for dial in RESOURCES),
                commas(term("order card", card) for card in player.played),
            ]
        )
    counts = ("areas", "units", "rune-tokens", "influence", "tactics", "quests", *RESOURCES)
    return Grid(("player", "faction", *counts, "played-this-year"), rows)


def seats(view: View) -> Grid:
    rows = [[shown_as(n, view.names), titled(player.faction)] for n, player in view.players.items()]
    return Grid(("player", "faction"), rows)


def _rune_tokens(tokens: list[str]) -> str:
    if "hidden" in tokens or not tokens:
        return str(len(tokens))
    return tables.KNOWN_TOKENS(tokens=len(tokens), real=tokens.count("real"))


def areas(voice: Voice, codes: Iterable[str], with_holder: bool) -> Grid:
    view, rows = voice.view, []
    for code in codes:
        area = view.areas[code]
        yields = [amount(n, "resource", dial) for dial in RESOURCES if (n := area.yields[dial])]
        rows.append(
            [
                area_label(code, area.name),
                tables.WILD() if area.is_wild else area.owner,
                garrison(area),
                commas(features(voice, code)),
                commas(yields),
                _neighbours(view.board, code),
            ]
        )
    grid = Grid(("area", "held-by", "units", "has", "yields", "next-to"), rows)
    return grid if with_holder else grid.without("held-by")


@per_language
def _neighbours(board: Board, code: str) -> str:
    edges = sorted(board.edges[code].items())
    return commas(noted(near, term("border", border or "")) for near, border in edges)


def cities(view: View) -> Grid:
    rows = [
        [
            area_label(code, city.name),
            area.owner,
            roster(city.units),
            *map(str, (city.tactics, city.influence, city.quests)),
        ]
        for code, area in view.areas.items()
        if (city := area.city)
    ]
    return Grid(("city", "held-by", "units", "tactics-cards", "influence", "quests"), rows)


def order_cards(view: View) -> Grid:
    played = view.me.played if view.owes_orders else []
    rows = [[card_name(card), _state(card, played), *order_card_text(card)] for card in CARDS]
    grid = Grid(("card", "now", "effect", "supremacy-adds"), rows)
    return grid if view.owes_orders else grid.without("now")


def _state(card: Card, played: Sequence[Card]) -> str:
    if card in played:
        return tables.PLAYED()
    return tables.SUPREME() if has_supremacy(card, played) else tables.IN_HAND()


def tracks(view: View, player: str) -> Grid:
    rows = []
    for dial in RESOURCES:
        level, track = view.players[player].dials[dial], view.faction(player).tracks[dial]
        units = levy(view, player, [dial])
        others = spaces(view, player, [dial]) - units
        now = [roster(units), *(amount(n, "offer", offer) for offer, n in others.items())]
        ahead = [
            tables.SPACE_AT(space=tables.track_space(space), level=n)
            for n, space in enumerate(track, 1)
            if n > level and space
        ]
        name = tables.DIAL(resource=term("resource", dial), level=level)
        rows.append([name, commas(now), commas(ahead)])
    return Grid(("dial", "gives-now", "higher-up"), rows)


def standing_orders(voice: Voice) -> list[Remark]:
    standing = voice.view.me.standing
    ranked = {key: value for key, value in plain(standing).items() if value and key != "tactic"}
    remarks = [Remark(preference(key, value, voice), key) for key, value in ranked.items()]
    return remarks + [Remark(habit(order, voice), "tactic") for order in standing.tactic or []]

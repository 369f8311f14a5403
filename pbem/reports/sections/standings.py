"""Where things stand now, as tables that the Markdown and HTML reports both lay out."""

from collections.abc import Iterable

from pbem.pack.terms import RESOURCES
from pbem.reading.tables import plain
from pbem.reading.writing import inline
from pbem.reports.grid import Grid
from pbem.rules.economy import levy, spaces
from pbem.rules.order_cards import CARDS, has_supremacy
from pbem.text.card_text import order_card_text
from pbem.text.voice import Voice
from pbem.text.words import amounts, card_name, count, roster, spaced, titled
from pbem.view.view import AreaView, View

_RUNES = {"real": "real rune", "decoy": "decoy rune", "hidden": "rune token"}


def players(view: View) -> Grid:
    rows = []
    for name, player in view.players.items():
        realm = view.realm(name).values()
        tokens = [area.rune for area in realm if area.rune]
        known = "" if "hidden" in tokens or not tokens else f" ({tokens.count('real')} real)"
        rows.append(
            [
                name + " (out)" * player.out,
                titled(player.faction),
                str(len(realm)),
                str(sum(area.size for area in realm)),
                f"{len(tokens)}{known}",
                str(player.influence),
                *map(str, (player.tactics_count, player.quests_count)),
                *(str(player.dials[dial]) for dial in RESOURCES),
                ", ".join(map(titled, player.played)),
            ]
        )
    headings = [
        "Player",
        "Faction",
        "Areas",
        "Units",
        "Rune tokens",
        "Influence",
        *("Tactics", "Quests", "Food", "Wood", "Ore"),
    ]
    return Grid([*headings, "Played this year"], rows)


def areas(voice: Voice, codes: Iterable[str], with_holder: bool) -> Grid:
    view, rows = voice.view, []
    for code in codes:
        area = view.areas[code]
        holder = [area.owner or "wild" * area.is_wild] if with_holder else []
        yields = ", ".join(f"{area.yields[dial]} {dial}" for dial in RESOURCES if area.yields[dial])
        row = [_present(area), ", ".join(_features(code, voice)), yields, _neighbours(view, code)]
        rows.append([f"{code} {area.name}".strip(), *holder, *row])
    return Grid(["Area", *["Held by"] * with_holder, "Units", "Has", "Yields", "Next to"], rows)


def about_area(voice: Voice, code: str) -> str:
    area = voice.view.areas[code]
    holder = f"held by {voice.who(area.owner)}" if area.owner else "wild" * area.is_wild or "empty"
    heroes = [voice.hero(name) for name, hero in voice.view.heroes.items() if hero.area == code]
    contents = ", ".join(filter(None, [_present(area), *heroes, *_features(code, voice)]))
    return f"{code} {area.name}".strip() + f", {holder}" + f": {contents}" * bool(contents) + "."


def _present(area: AreaView) -> str:
    return ", ".join(filter(None, [roster(area.units), roster(area.routed, "routed")]))


def _features(code: str, voice: Voice) -> list[str]:
    view, area = voice.view, voice.view.areas[code]
    features = [f"{voice.whose(area.home)} home"] if area.home else []
    if area.stronghold:
        features.append("stronghold" if area.stronghold == "intact" else "damaged stronghold")
    if area.development:
        features.append(spaced(area.development))
    if area.rewards_count:
        features.append(count(area.rewards_count, "dropped reward"))
    if area.city:
        features.append("city")
    if area.rune == "hidden" and view.viewer in view.players and (seen := view.me.seen.get(code)):
        was = "real" if seen.rune == "real" else "a decoy"
        features.append(f"rune token ({was}, when seen in turn {seen.turn})")
    elif area.rune:
        features.append(_RUNES[area.rune])
    return features + [f"{voice.whose(player)} activation token" for player in area.activated]


def _neighbours(view: View, code: str) -> str:
    edges = sorted(view.board.edges[code].items())
    return ", ".join(f"{near} ({border})" if border else near for near, border in edges)


def cities(view: View) -> Grid:
    rows = [
        [
            f"{code} {city.name}".strip(),
            area.owner,
            roster(city.units),
            *map(str, (city.tactics, city.influence, city.quests)),
        ]
        for code, area in view.areas.items()
        if (city := area.city)
    ]
    return Grid(["City", "Held by", "Units", "Tactics cards", "Influence", "Quests"], rows)


def order_cards(view: View) -> Grid:
    played, rows = view.me.played if view.owes_orders else None, []
    for card in CARDS:
        state = "played" if card in (played or ()) else "in hand"
        state += ", with supremacy" * (state == "in hand" and has_supremacy(card, played or ()))
        rows.append([card_name(card), *[state] * (played is not None), *order_card_text(card)])
    return Grid(["Card", *["Now"] * (played is not None), "Effect", "Supremacy adds"], rows)


def tracks(view: View, player: str) -> Grid:
    rows = []
    for dial in RESOURCES:
        level, track = view.players[player].dials[dial], view.faction(player).tracks[dial]
        units = levy(view, player, [dial])
        others = spaces(view, player, [dial]) - units
        now = ", ".join(filter(None, [roster(units), amounts(others, others)]))
        ahead = [
            f"{spaced(space)} at {n}" for n, space in enumerate(track, 1) if n > level and space
        ]
        rows.append([f"{dial.capitalize()} {level}", now, ", ".join(ahead)])
    return Grid(["Dial", "Gives now", "Higher up"], rows)


def standing_orders(view: View) -> list[str]:
    return [f"{key} = {inline(value)}" for key, value in plain(view.me.standing).items()]

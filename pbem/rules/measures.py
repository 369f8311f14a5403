"""Counts the open facts that objectives and season cards ask about."""

from pbem.pack.cards import SeasonCard
from pbem.pack.terms import Measure
from pbem.rules.control import precedence
from pbem.rules.position import Position


def measure(position: Position, player: str, what: Measure) -> int:
    holder = position.players[player]
    match what:
        case "heroes":
            return len(position.company(player))
        case "rewards":
            return sum(hero.burden for hero in position.company(player).values())
        case "titles":
            return len(holder.titles)
        case "influence":
            return holder.influence
        case "food" | "wood" | "ore":
            return holder.dials[what]
        case "tactics":
            return holder.hand_size
        case "strongholds":
            return len(position.strongholds(player))
    realm = position.realm(player)
    areas = realm.values()
    match what:
        case "areas":
            return len(realm)
        case "cities":
            return sum(area.city is not None for area in areas)
        case "developments":
            return sum(bool(area.development) for area in areas)
        case "rival-homes":
            return sum(area.home not in ("", player) for area in areas)
        case "frontiers":
            return sum(bool(rivals_beside(position, player, code)) for code in realm)
        case "units":
            return sum(area.size for area in areas)
        case "allies":
            return sum(area.size - position.own_units(area.everyone) for area in areas)
        case "largest-army":
            return max((area.size for area in areas), default=0)
        case _:
            return holder.deeds[what]


def rivals_beside(position: Position, player: str, code: str) -> list[str]:
    """The neighbouring areas that a rival controls."""
    near = position.board.edges[code]
    return [there for there in near if position.areas[there].owner not in ("", player)]


def affected_by(position: Position, card: SeasonCard) -> list[str]:
    """Whom an event befalls, bids aside. The order ignores played cards, for Y2's sake."""
    players = sorted(position.in_play, key=lambda player: precedence(position, player))
    if not (what := card.most or card.fewest):
        return players
    counts = {player: measure(position, player, what) for player in players}
    extreme = max(counts.values()) if card.most else min(counts.values())
    return [player for player in players if counts[player] == extreme]

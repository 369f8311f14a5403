"""What an effect may be aimed at, and whether a player can pay for it."""

from collections.abc import Callable, Iterable

from pbem.pack.effects import VERBS, Effect
from pbem.pack.terms import RESOURCES
from pbem.rules.heroes import trainable
from pbem.rules.measures import measure
from pbem.rules.position import Area, Position


def targets(position: Position, player: str, effect: Effect) -> list[str]:
    """It goes by open facts alone, so a list of options tells nobody a secret."""
    aim = VERBS[effect.do].aim
    if aim == "resource":
        dials = position.players[player].dials
        payable = [dial for dial in RESOURCES if dials[dial] + effect.amount >= 0]
        return [effect.resource] if effect.resource else [*(payable or RESOURCES)]
    if aim == "rival":
        return [rival for rival in position.in_play if rival != player]
    if aim == "hero":
        company = position.company(player)
        return [name for name in company if effect.do != "train" or trainable(position, name)]
    return _areas(position, player, effect.do)


def _areas(position: Position, player: str, verb: str) -> list[str]:
    realm = position.realm(player)
    visited = {hero.area for hero in position.company(player).values()}
    if verb == "scout":
        unseen = position.areas.keys() - realm.keys() - visited
        return sorted(code for code in unseen if position.areas[code].rune)
    if verb in ("sabotage", "scatter"):
        near = visited.union(*(position.board.edges[code] for code in realm)) - realm.keys()
        if verb == "scatter":
            return sorted(code for code in near if position.areas[code].units)
        return sorted(code for code in near if position.areas[code].stronghold == "intact")
    if verb == "lift-token":
        return [code for code, area in position.areas.items() if player in area.activated]
    largest = measure(position, player, "largest-army")
    suits: dict[str, Callable[[Area], object]] = {
        "muster": lambda area: area.room,
        "desert": lambda area: area.size == largest > 0,
        "repair": lambda area: area.stronghold == "damaged",
        "ruin": lambda area: area.stronghold == "intact",
        "rally": lambda area: area.routed,
    }
    return [code for code, area in realm.items() if suits[verb](area)]


def affordable(position: Position, player: str, effects: Iterable[Effect]) -> bool:
    """A choice or a tactics card that costs influence or resources must be paid in full."""
    holder = position.players[player]
    influence, dials = holder.influence, holder.dials.copy()
    for effect in effects:
        if effect.do == "influence":
            influence += effect.amount * (
                measure(position, player, effect.per) if effect.per else 1
            )
        elif effect.do == "dial":
            dials[effect.resource or max(RESOURCES, key=dials.__getitem__)] += effect.amount
        if influence < 0 or any(level < 0 for level in dials.values()):
            return False
    return True


def bar_to_playing(position: Position, player: str, card: str) -> str:
    """A card is not wasted where it has nothing to aim at."""
    effects = position.pack.tactics[card].effects
    if not affordable(position, player, effects):
        return "cannot-pay"
    if all(VERBS[e.do].aim and not targets(position, player, e) for e in effects):
        return "no-target"
    return ""

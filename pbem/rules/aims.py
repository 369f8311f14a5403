"""What an effect may be aimed at, and whether a player can pay for it."""

from collections.abc import Callable, Iterable

from pbem.pack.cards import SeasonCard
from pbem.pack.effects import BOONS, VERBS, Effect
from pbem.pack.terms import RESOURCES
from pbem.rules.economy import rations
from pbem.rules.heroes import trainable
from pbem.rules.measures import affected_by, measure
from pbem.rules.position import Area, Position

HOSTILE = ("scout", "sabotage", "scatter")
"""The verbs that aim at an area which is not the player's."""


def targets(position: Position, player: str, effect: Effect, hero: str = "") -> list[str]:
    """It goes by open facts alone. A `hero`'s power can aim only at that hero, or at its area."""
    aim = VERBS[effect.do].aim
    if aim == "resource":
        dials = position.players[player].dials
        payable = [dial for dial in RESOURCES if dials[dial] + effect.amount >= 0]
        return [effect.resource] if effect.resource else [*(payable or RESOURCES)]
    if aim == "rival":
        return [rival for rival in position.in_play if rival != player]
    if aim == "hero":
        company = [hero] if hero else position.company(player)
        return [name for name in company if effect.do != "train" or trainable(position, name)]
    unit = effect.unit or position.pack.troops(position.players[player].faction, effect.shape)
    if effect.do == "muster" and not (unit and position.spare(unit)):
        return []
    areas = _areas(position, player, effect.do)
    return [code for code in areas if not hero or code == position.heroes[hero].area]


def unseen_near(position: Position, name: str) -> list[str]:
    """The rune tokens next to a hero that its player cannot see."""
    hero = position.heroes[name]
    return [
        c for c in _areas(position, hero.owner, "scout") if c in position.board.edges[hero.area]
    ]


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
    """A choice or a tactics card that has a cost must be paid in full."""
    holder = position.players[player]
    influence, dials = holder.influence, holder.dials.copy()
    for effect in effects:
        if effect.do == "influence":
            influence += effect.amount * (
                measure(position, player, effect.per) if effect.per else 1
            )
        elif effect.do == "dial":
            dials[effect.resource or max(RESOURCES, key=dials.__getitem__)] += effect.amount
        elif effect.do in ("desert", "ruin") and not targets(position, player, effect):
            return False
        if influence < 0 or any(level < 0 for level in dials.values()):
            return False
    return True


def bar_to_playing(position: Position, player: str, card: str) -> str:
    """A card is not wasted where it has nothing to aim at."""
    effects = position.pack.tactics[card].effects
    if not affordable(position, player, effects):
        return "cannot-pay"
    gains = [effect for effect in effects if effect.amount >= 0 or effect.do in BOONS]
    if gains and all(VERBS[e.do].aim and not targets(position, player, e) for e in gains):
        return "no-target"
    return ""


def payable_choices(position: Position, player: str, card: SeasonCard) -> list[str]:
    """A player who can pay for none of the choices takes any, and pays what they have."""
    payable = [name for name, cost in card.choices.items() if affordable(position, player, cost)]
    return payable or list(card.choices)


def likely_rations(position: Position, player: str) -> int:
    """What an area will feed this winter, if the player takes the event's default choice."""
    effects: list[Effect] = []
    card = position.pack.seasons.get(position.season_card)
    if card and card.season == "winter" and not card.bid and player in affected_by(position, card):
        choices = payable_choices(position, player, card)
        effects = card.effects + (card.choices[choices[0]] if choices else [])
    feeding = [e for e in effects if e.do == "provisions" or (e.do, e.resource) == ("dial", "food")]
    return max(0, rations(position, player) + sum(effect.amount for effect in feeding))

"""Why an effect cannot be aimed at something, or at anything. It mirrors `aims.targets`."""

from pbem.pack.effects import VERBS, Effect
from pbem.rules.position import Position

_NO_AREA = {
    "scout": "no-unseen-token",
    "sabotage": "no-stronghold-near",
    "scatter": "no-units-near",
    "lift-token": "no-token-out",
    "muster": "no-area-with-room",
    "desert": "no-army",
    "repair": "none-damaged",
    "ruin": "none-intact",
    "rally": "none-routed",
}
_NOT_THIS_AREA = {
    "muster": "no-room",
    "desert": "not-largest-army",
    "repair": "not-damaged",
    "ruin": "damaged-already",
    "rally": "nobody-routed-there",
}


def why_no_targets(position: Position, player: str, effect: Effect, hero: str = "") -> str:
    """The effect has no target at all. `hero` is the one whose power or quest it is."""
    aim = VERBS[effect.do].aim
    if aim == "rival":
        return "no-rival"
    if aim == "hero":
        return "fully-trained" if position.company(player) else "no-hero"
    if effect.do == "muster":
        unit = effect.unit or position.pack.troops(position.players[player].faction, effect.shape)
        if not (unit and position.spare(unit)):
            return "no-pieces"
    return "not-where-hero-is" if hero else _NO_AREA[effect.do]


def why_not_at(position: Position, player: str, effect: Effect, target: str) -> str:
    """The target is not among the effect's."""
    aim = VERBS[effect.do].aim
    if aim == "resource":
        return "cannot-pay"
    if aim == "rival":
        return "not-a-rival"
    if aim == "hero":
        return "fully-trained" if target in position.company(player) else "not-your-hero"
    return _why_not_there(position, player, effect.do, target)


def _why_not_there(position: Position, player: str, verb: str, code: str) -> str:
    area = position.areas[code]
    if verb == "scout":
        return "seen-already" if area.rune else "no-token-there"
    if verb == "lift-token":
        return "not-activated"
    if verb in ("sabotage", "scatter"):
        if area.owner == player:
            return "your-own"
        if verb == "scatter":
            return "not-near" if area.units else "nobody-standing-there"
        return "not-near" if area.stronghold == "intact" else "no-intact-stronghold"
    if area.owner != player:
        return "not-yours"
    if verb in ("repair", "ruin") and not area.stronghold:
        return "not-your-stronghold"
    if verb == "muster" and area.room:
        return "no-pieces"
    return _NOT_THIS_AREA[verb]

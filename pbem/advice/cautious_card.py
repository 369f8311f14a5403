"""A cautious order card: one that does some good with no further orders, and starts no battle."""

from pbem.rules import economy
from pbem.rules.order_cards import Card, in_hand
from pbem.view.view import View


def cautious_card(view: View) -> Card:
    """Uses open facts only, so that playing it for an absent player gives nothing away."""
    player, dials = view.viewer, view.me.dials
    yields = economy.harvest(view, player)
    fed = sum(max(0, dials["food"] - view.areas[code].size) for code in view.strongholds(player))
    good: dict[Card, int] = {
        "harvest": 2 * (yields.total() - dials.total()) - 1,
        "recruit": min(fed, 4),
        "rally-support": 3 * sum(area.city is not None for area in view.realm(player).values()),
        "acquire-power": economy.spaces(view, player)["influence"],
    }
    return max(in_hand(view.me.played), key=lambda card: good.get(card, 0))

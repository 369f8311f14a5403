"""Minds an absent player's realm: it feeds, recruits and guards, and starts no battle.

It goes by open facts alone. It guards a decoy as it would a real rune, plays no tactics card, tries
no quest, and leaves the standing orders as they are.
"""

from pbem.bots import peaceful_cards
from pbem.bots.draft import Scheme
from pbem.bots.steps import strategize
from pbem.bots.survey import Survey
from pbem.orders.writing import WHY, Table
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.view.view import View


def steward_orders(view: View) -> Table:
    survey = Survey(view, discreet=True)
    schemes = {
        "strategize": strategize(survey),
        "harvest": peaceful_cards.harvest(survey),
        "recruit": peaceful_cards.recruit(survey, has_supremacy("recruit", view.me.played)),
        "rally-support": peaceful_cards.rally_support(survey),
        "acquire-power": peaceful_cards.acquire_power(survey),
    }
    # It spends the player's wood and ore only on a rune token that is in danger.
    if any(survey.rune(code) and survey.exposure(code) > 0 for code in survey.realm):
        schemes["fortify"] = peaceful_cards.fortify(survey)
    card = max(in_hand(view.me.played), key=lambda card: schemes.get(card, Scheme()).value)
    scheme = schemes.get(card, Scheme())
    return {WHY: scheme.why, "card": card, **scheme.tables}

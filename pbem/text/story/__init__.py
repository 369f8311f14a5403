"""A sentence for each fact, in a module to each family of `rules.events`.

No `match` over a family has a wildcard, so mypy reports a missing return for a fact with no case.
"""

from pbem.rules.events import Fact, campaign, cards, heroes, orders, realm, war
from pbem.text.story.campaign_facts import of_campaign
from pbem.text.story.card_facts import of_cards
from pbem.text.story.hero_facts import of_heroes
from pbem.text.story.realm_facts import of_realm
from pbem.text.story.war_facts import of_war
from pbem.text.voice import Voice


def sentence(fact: Fact, voice: Voice) -> str:
    """It is empty for a fact that is told in some other way, or not at all."""
    if isinstance(fact, realm.Fact):
        return of_realm(fact, voice)
    if isinstance(fact, war.Fact):
        return of_war(fact, voice)
    if isinstance(fact, heroes.Fact):
        return of_heroes(fact, voice)
    if isinstance(fact, cards.Fact):
        return of_cards(fact, voice)
    if isinstance(fact, campaign.Fact):
        return of_campaign(fact, voice)
    return _of_orders(fact)


def _of_orders(fact: orders.Fact) -> str:
    match fact:
        case (
            orders.Chose()
            | orders.Unmet()
            | orders.MarchTried()
            | orders.MarchPassedOver()
            | orders.ConditionFailed()
            | orders.ConditionUnmet()
            | orders.HeroPassedOver()
            | orders.SecondCardPlayed()
            | orders.OrdersRepaired()
            | orders.OrdersRejected()
        ):
            return ""  # the review of the player's orders tells these
        case orders.OrdersUsed():
            return ""  # for the audit

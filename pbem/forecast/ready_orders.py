"""Short orders for any card in hand, which a player would not regret sending as they stand."""

from pbem.advice.cautious_card import cautious_card
from pbem.advice.foresight import after_the_event
from pbem.bots import peaceful_cards
from pbem.bots.general.attacks import WarRoom
from pbem.bots.steps import strategize
from pbem.bots.survey import Survey
from pbem.orders.writing import Table, bare, order_file
from pbem.reports.examples import Examples
from pbem.rules import economy
from pbem.rules.marching import arrivals
from pbem.rules.order_cards import MARCHING_CARDS, Card, has_supremacy, in_hand
from pbem.text.order_words import in_own_words
from pbem.view.view import View

_MOST_STEPS = 3
_GOOD_ODDS = 70


def ready_orders(view: View, card: Card) -> Table:
    """The card and its tables. All else is left to the standing orders and the defaults."""
    survey = Survey(after_the_event(view, view.viewer))
    if card in MARCHING_CARDS:
        return {"card": card, "march": bare(_marches(survey, card))}
    return {"card": card, card: _table(survey, card)}


def short_example(view: View) -> str:
    """For the report's mail. It shows one march, if any can be made."""
    if view.question:  # the answer that changes nothing
        return order_file({**view.occasion, "setup": {"choice": 1} if view.offers else {}})
    hand, heading = in_hand(view.me.played), {"turn": view.next_turn}
    for card in reversed(MARCHING_CARDS):
        if card in hand and (marches := ready_orders(view, card)["march"]):
            return order_file(heading | in_own_words(view, {"card": card, "march": marches[:1]}))
    return order_file(heading | in_own_words(view, ready_orders(view, cautious_card(view))))


def _marches(survey: Survey, card: Card) -> list[Table]:
    """A general's choice; or, where it would rather play another card, one that risks little."""
    if card == "strategize":
        steps: list[Table] = strategize(survey).tables["march"]
        return steps[:_MOST_STEPS] or _safe_march(survey, stepping=True)
    conquering = card == "conquer" and has_supremacy(card, survey.view.me.played)
    attacks = WarRoom(survey).best(conquering)
    return [attacks[0].order(survey)] if attacks else _safe_march(survey, stepping=False)


def _safe_march(survey: Survey, stepping: bool) -> list[Table]:
    """A spare unit to where it is welcome and fed; else an attack, but only at good odds."""
    view, areas = survey.view, survey.view.areas
    within = arrivals(view, view.viewer, stepping)
    by_size = sorted(within, key=lambda code: areas[code].size)
    for to in by_size:
        if areas[to].welcomes(view.viewer) and not survey.hunger(areas[to].size + 1):
            for origin, units in within[to].items():
                spare = [u for u in survey.free.get(origin, ()) if u in units]
                if own := [unit for unit in spare if not view.is_neutral(unit)]:
                    return [{"to": to, "from": {origin: {own[0]: 1}}}]
    for to in by_size:
        if not areas[to].welcomes(view.viewer):
            origin = max(within[to], key=lambda code: within[to][code].total())
            return [{"to": to, "from": {origin: "all"}, "if": {"odds_at_least": _GOOD_ODDS}}]
    return []


def _table(survey: Survey, card: Card) -> Table:
    view = survey.view
    examples, supreme = Examples(view), has_supremacy(card, view.me.played)
    table: Table = {}
    if card == "recruit":
        table = peaceful_cards.recruit(survey, supreme).tables[card]
    elif card == "rally-support" and examples.cities:
        table = peaceful_cards.rally_support(survey).tables[card]
    elif card == "fortify":
        bluff = {"runes": examples.runes, "swap": False} if examples.runes else {}
        table = peaceful_cards.fortify(survey).tables[card] or bluff
    elif card == "harvest" and supreme and examples.undeveloped:
        if economy.harvest(view, view.viewer) >= economy.DEVELOP_COST:
            table = {"develop": "diplomat", "at": examples.undeveloped[0]}
    elif card == "acquire-power" and supreme:
        titles = [title for price, title in examples.titles if price <= view.me.influence]
        table = {"title": titles[0]} if titles else {}
    return table

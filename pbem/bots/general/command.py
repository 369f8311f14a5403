"""Weighs every card, plans the rest of the year for supremacy, and writes the orders."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import chain, combinations

from pbem.advice.foresight import after_the_event
from pbem.bots import peaceful_cards
from pbem.bots.draft import Scheme
from pbem.bots.general import errands
from pbem.bots.general.attacks import WarRoom
from pbem.bots.general.goals import wants
from pbem.bots.steps import strategize
from pbem.bots.survey import INFLUENCE, RUNE, TACTIC, Survey
from pbem.orders.writing import WHY, Table
from pbem.pack.terms import RESOURCES, SEASONS
from pbem.rules import economy
from pbem.rules.measures import measure
from pbem.rules.order_cards import Card, has_supremacy, in_hand
from pbem.text import bot_reasons as reasons
from pbem.text.grammar import paragraph, series
from pbem.text.terms import term
from pbem.view.view import View

_LATER = 0.8
"""What a card's worth shrinks by for each season that it waits."""
_FORESTALLED = 0.1
"""How often a rival moves first, so that the fallback is needed."""
_Way = tuple[Card, bool]
"""A card, and whether it has supremacy."""


def general_orders(view: View) -> Table:
    event = errands.event(view)
    survey = Survey(errands.having_paid(after_the_event(view, view.viewer), event.get("bid", 0)))
    scheming, hand = Staff(survey).schemes(), in_hand(view.me.played)
    schemes = {
        (card, supreme): scheming[card](supreme)
        for card in hand
        for supreme in {False, has_supremacy(card, view.me.played)}
    }
    card, *later = _plan_year(view, {key: scheme.value for key, scheme in schemes.items()})
    scheme = schemes[card, has_supremacy(card, view.me.played)]
    plan = series(term("order card", each) for each in later)
    why = paragraph(scheme.why, reasons.LATER_CARDS(cards=plan) if later else "")
    return {
        WHY: why,
        "card": card,
        "event": event,
        "hero": errands.heroes(survey) if view.season == "summer" else [],
        "tactic": errands.tactics(survey, scheme.tables.get("march", [])),
        **scheme.tables,
        "standing": {"autumn": "tactics" if wants(survey, "tactics") else "influence"},
    }


def _plan_year(view: View, values: Mapping[_Way, float]) -> tuple[Card, ...]:
    """The best run of cards from now until spring."""
    stages = _stages(frozenset(view.me.played), len(SEASONS) - SEASONS.index(view.season))
    worth: list[float] = []
    best: list[tuple[_Way, int] | None] = []
    for ways in stages:
        top, choice = 0.0, None
        for step in ways:
            value = values[step[0]] + _LATER * worth[step[1]]
            if not choice or value >= top:
                top, choice = value, step
        worth.append(top)
        best.append(choice)
    run, stage = [], -1
    while choice := best[stage]:
        (card, _), stage = choice
        run.append(card)
    return tuple(run)


@cache
def _stages(played: frozenset[Card], seasons: int) -> list[list[tuple[_Way, int]]]:
    """For each set of cards that the year can reach: the ways on, and the stage that each leads to.

    A stage comes after all that it leads to. Of two ways that are worth the same, the later wins.
    """
    more = (combinations(in_hand(played), count) for count in range(seasons, -1, -1))
    numbers = {played.union(cards): n for n, cards in enumerate(chain(*more))}
    return [
        [
            ((card, has_supremacy(card, before)), numbers[before | {card}])
            for card in sorted(in_hand(before))
            if before | {card} in numbers
        ]
        for before in numbers
    ]


class Staff:
    """Adds to each card what only a player with secrets and ambitions would do with it."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.view, self.me = survey, survey.view, survey.me
        self.war_room = WarRoom(survey)
        self.attacks = self.war_room.best(conquering=False)
        self.steps = strategize(survey, self._pull())

    def schemes(self) -> dict[Card, Callable[[bool], Scheme]]:
        return {
            "strategize": self.strategize,
            "mobilize": self.mobilize,
            "conquer": self.conquer,
            "harvest": self.harvest,
            "recruit": self.recruit,
            "rally-support": self.rally_support,
            "acquire-power": self.acquire_power,
            "fortify": self.fortify,
        }

    def _pull(self) -> Callable[[str], float]:
        """Draws spare units towards the richest prize for its distance."""
        survey, board = self.survey, self.view.board
        abroad = [code for code in self.view.areas if code not in survey.realm]
        away = board.nearest(survey.realm)

        def appeal(code: str) -> float:
            return survey.prize(code) / (1 + away[code]) ** 2

        if not abroad:
            return lambda _: 0
        steps = board.distances(max(abroad, key=appeal))
        return lambda code: 22 * max(0, 7 - steps[code])

    def strategize(self, supremacy: bool) -> Scheme:
        cards = supremacy * economy.spaces(self.view, self.me)["tactics"]
        cards = min(cards, max(0, 7 - self.view.me.tactics_count))
        shards = sum(errands.carries_shard(self.view, name) for name in self.view.company(self.me))
        value = self.steps.value + cards * (TACTIC + wants(self.survey, "tactics")) + 200 * shards
        marches = self.steps.tables["march"] + errands.hero_steps(self.survey)
        return Scheme(value * max(self.survey.future, 0.3), self.steps.why, {"march": marches})

    def mobilize(self, supremacy: bool) -> Scheme:
        if not self.attacks:
            return Scheme()
        first = self.attacks[0]
        marches = [first, *(self.war_room.best(False, busy=first)[:1] if supremacy else ())]
        orders = [attack.order(self.survey) for attack in marches]
        return Scheme(
            sum(attack.value for attack in marches), reasons.MOBILIZE(), {"march": orders}
        )

    def conquer(self, supremacy: bool) -> Scheme:
        walled = any(self.view.areas[code].stronghold for code in self.war_room.within_reach)
        attacks = self.war_room.best(conquering=True) if supremacy and walled else self.attacks
        if not attacks:
            return Scheme()
        orders = [a.order(self.survey) | {"fallback": n > 0} for n, a in enumerate(attacks)]
        value = attacks[0].value + _FORESTALLED * sum(attack.value for attack in attacks[1:])
        return Scheme(value, reasons.CONQUER(), {"march": orders})

    def harvest(self, supremacy: bool) -> Scheme:
        survey, view, scheme = self.survey, self.view, peaceful_cards.harvest(self.survey)
        scheme.value += sum(
            wants(survey, d) * (survey.yields[d] - view.me.dials[d]) for d in RESOURCES
        )
        if supremacy:
            strongholds = [view.areas[code] for code in view.strongholds(self.me)]
            scheme.value += 100 * sum(area.development == "diplomat" for area in strongholds)
            bare = [code for code in view.strongholds(self.me) if not view.areas[code].development]
            if bare and survey.yields["wood"]:
                threatened = survey.rune(bare[0]) and survey.exposure(bare[0]) >= 0
                scheme.value += 110 * survey.future + wants(survey, "developments")
                kind = "defences" if threatened else "diplomat"
                scheme.tables["harvest"] = {"develop": kind, "at": bare[0]}
        return scheme

    def recruit(self, supremacy: bool) -> Scheme:
        scheme = peaceful_cards.recruit(self.survey, supremacy)
        scheme.value *= 1 + wants(self.survey, "units") / 200
        return scheme

    def rally_support(self, supremacy: bool) -> Scheme:
        survey, view, scheme = self.survey, self.view, peaceful_cards.rally_support(self.survey)
        if supremacy and not economy.bar_to_hiring(view, self.me):
            idle_quests = view.me.quests_count > len(view.company(self.me))
            gain = (300 if idle_quests else 60) * survey.future + wants(survey, "heroes")
            if gain > 2 * INFLUENCE:
                scheme.value += gain - INFLUENCE
                scheme.tables["rally-support"] |= {WHY: reasons.HIRE(), "hire": 1}
        return scheme

    def acquire_power(self, supremacy: bool) -> Scheme:
        survey, view, scheme = self.survey, self.view, peaceful_cards.acquire_power(self.survey)
        gained = economy.spaces(view, self.me)["influence"]
        scheme.value += wants(survey, "influence") * gained / 2
        offers = {
            title: self._title_worth(title) - INFLUENCE * (economy.price(view, title) + 1)
            for title in view.pack.titles
            if title not in view.me.titles
            and economy.price(view, title) < view.me.influence + gained
        }
        if supremacy and offers and offers[title := max(offers, key=offers.__getitem__)] > 0:
            scheme.value += offers[title]
            scheme.tables["acquire-power"] = {WHY: reasons.TITLE(), "title": title}
        return scheme

    def _title_worth(self, title: str) -> float:
        rewards, worth = measure(self.view, self.me, "rewards"), wants(self.survey, "titles")
        for effect in self.view.pack.titles[title].effects:
            if effect.do == "trade-rewards":
                worth += RUNE if rewards >= effect.amount else 70 * rewards * self.survey.future
            else:
                worth += (130 * effect.amount if effect.do == "valour" else 70) * self.survey.future
        return worth

    def fortify(self, supremacy: bool) -> Scheme:
        survey, scheme = self.survey, peaceful_cards.fortify(self.survey)
        table = scheme.tables["fortify"]
        scheme.value += wants(survey, "strongholds") * ("build" in table)

        def safety(code: str) -> int:
            return (
                5 * bool(code == table.get("build")) - survey.exposure(code) - survey.danger[code]
            )

        real = [code for code in survey.realm if survey.rune(code)]
        others = [code for code in survey.realm if code not in real]
        if real and others:
            worst, best = min(real, key=safety), max(others, key=safety)
            if survey.exposure(worst) > 0 and safety(best) > safety(worst) + 3:
                scheme.value += 0.25 * RUNE
                table |= {
                    WHY: reasons.RUNE_IN_DANGER(area=worst),
                    "runes": [worst, best],
                    "swap": True,
                }
        return scheme

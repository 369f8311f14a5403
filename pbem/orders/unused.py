"""Orders that the season never asked about, and why, so that none is dropped in silence."""

from collections import Counter
from collections.abc import Iterator

from pbem.orders.model import Orders
from pbem.pack.terms import Units
from pbem.reading.tables import plain
from pbem.rules.events import F, cards, facts, realm
from pbem.rules.events.orders import Chose, Unmet
from pbem.rules.order_cards import CARDS, MARCHING_CARDS
from pbem.rules.position import season_of
from pbem.rules.words import Word, words_of
from pbem.view.view import View

_BONUSES = {"harvest": "develop", "rally-support": "hire", "acquire-power": "title"}


def unused_orders(orders: Orders, view: View) -> Iterator[Unmet]:
    """`view` is the player's, after the season and with its events."""
    audit = _Audit(orders, view)
    yield from audit.season()
    yield from audit.marches()
    if audit.facts(realm.CardBegan):
        yield from audit.card()
    played = Counter(played.card for played in audit.facts(cards.TacticPlayed))
    for card in Counter(order.card for order in orders.tactic) - played:
        yield Unmet(
            "tactic",
            [Word("tactics", card)],
            "no-occasion" if card in view.me.tactics else "card-gone",
        )


class _Audit:
    def __init__(self, orders: Orders, view: View) -> None:
        self.orders, self.view, self.given = orders, view, plain(orders)
        self.mine = [
            e for e in view.events if getattr(e.fact, "player", view.viewer) == view.viewer
        ]
        self.choices = self.facts(Chose)
        self.answered = {c.key for c in self.choices} | {u.key for u in self.facts(Unmet)}

    def facts(self, kind: type[F]) -> list[F]:
        return facts(self.mine, kind)

    def placed(self, key: str) -> dict[str, Units]:
        placed: dict[str, Units] = {}
        for unit, code in (chose.choice for chose in self.choices if chose.key == key):
            placed.setdefault(code, Counter())[unit] += 1
        return placed

    def season(self) -> Iterator[Unmet]:
        orders, season = self.orders, season_of(self.orders.turn)
        for key in self.given.get("setup", {}):
            if key != "place" and f"setup.{key}" not in self.answered:
                yield Unmet(f"setup.{key}", [], "setup-over")
        for code, units in orders.setup.place.items():
            if short := units - self.placed("setup.place").get(code, Counter()):
                yield Unmet(
                    "setup.place", [Word("area", code), *words_of("unit", short)], "not-placed"
                )
        for key in self.given.get("event", {}):
            if f"event.{key}" not in self.answered:
                yield Unmet(f"event.{key}", [], "not-asked")
        if orders.hero and season != "summer":
            yield Unmet("hero", [], "not-summer")
        acted = {chose.about for chose in self.choices if chose.key.startswith("hero.")}
        for name in (order.name for order in orders.hero if season == "summer"):
            if name not in acted and name not in self.view.heroes:
                yield Unmet("hero", [Word("heroes", name)], "hero-dead")
        for code in orders.starve:
            if all(starved.area != code for starved in self.facts(realm.Starved)):
                yield Unmet(
                    "starve",
                    [Word("area", code)],
                    "nobody-starved" if season == "winter" else "not-winter",
                )

    def marches(self) -> Iterator[Unmet]:
        card, marches = self.orders.card, self.orders.march
        if card not in MARCHING_CARDS:
            yield from [Unmet("march", [], "other-card")] if marches else []
            return
        if not marches and card != "strategize":
            yield Unmet("march", [], "no-marches")
        if card != "strategize" and any(march.heroes for march in marches):
            yield Unmet("march.heroes", [], "not-strategize")
        if card == "strategize" and any(march.parley for march in marches):
            yield Unmet("march.parley", [], "occupied")
        for code in (code for march in marches for code in march.leave if code not in march.from_):
            yield Unmet("march.leave", [Word("area", code)], "nobody-leaves")

    def card(self) -> Iterator[Unmet]:
        card, table = self.orders.card, self.given.get(self.orders.card, {})
        for other in CARDS:
            if other in self.given and other != card:
                yield Unmet(other, [], "other-card")
        if (bonus := _BONUSES.get(card)) in table and f"{card}.{bonus}" not in self.answered:
            yield Unmet(f"{card}.{bonus}", [], "no-supremacy")
        if card == "harvest":
            collected = {
                fact.area for fact in self.facts(realm.Collected) if fact.development == "resources"
            }
            for code in (code for code in self.orders.harvest.collect if code not in collected):
                yield Unmet("harvest.collect", [Word("area", code)], "nothing-collected")
        elif card == "recruit":
            yield from self._recruit()
        elif card == "rally-support":
            yield from self._rally()
        elif card == "fortify" and not table:
            yield Unmet("fortify", [], "nothing-ordered")
        elif card == "fortify" and "swap" in table and "runes" not in table:
            yield Unmet("fortify.swap", [], "no-runes-named")

    def _recruit(self) -> Iterator[Unmet]:
        recruit = self.orders.recruit
        dials = sum(chose.question == "choose-dial" for chose in self.choices)
        if spare := recruit.dials[dials:]:
            yield Unmet(
                "recruit.dials",
                words_of("resource", spare),
                "two-dials" if dials > 1 else "no-supremacy",
            )
        recruiting = [event for event in self.mine if event.rule == "O5"]
        gained = {fact.area: fact.units for fact in facts(recruiting, realm.UnitsGained)}
        strongholds = {*self.view.strongholds(self.view.viewer), *gained}
        for code in (code for code in recruit.at if code not in strongholds):
            yield Unmet("recruit.at", [Word("area", code)], "not-your-stronghold")
        for code, units in recruit.place.items():
            if short := units - Counter(gained.get(code, {})):
                reason = "not-recruited" if code in strongholds else "not-your-stronghold"
                yield Unmet("recruit.place", [Word("area", code), *words_of("unit", short)], reason)

    def _rally(self) -> Iterator[Unmet]:
        rally = self.orders.rally_support
        cities = {offer.area for offer in self.facts(realm.OfferTaken)}
        for code in (code for code in rally.take if code not in cities):
            reason = "not-yours" if self.view.areas[code].city else "no-city"
            yield Unmet("rally-support.take", [Word("area", code)], reason)
        if (rally.keep or rally.at) and not rally.hire:
            yield Unmet("rally-support.keep" if rally.keep else "rally-support.at", [], "no-hire")

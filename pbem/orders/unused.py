"""Orders that the season never asked about, and why, so that none is dropped in silence."""

from collections import Counter
from collections.abc import Iterator

from pbem.orders.model import Orders
from pbem.reading.tables import plain
from pbem.rules.cards import CARDS, MARCHING_CARDS
from pbem.rules.events import Event
from pbem.rules.events.orders import Unmet
from pbem.rules.position import season_of
from pbem.view.view import View


def unused_orders(orders: Orders, view: View) -> Iterator[Unmet]:
    """`view` is the player's, after the season and with its events."""
    given = plain(orders)
    for table in CARDS:
        if table in given and table != orders.card:
            yield Unmet(table, [], "other-card")
    if orders.march and orders.card not in MARCHING_CARDS:
        yield Unmet("march", [], "other-card")
    mine = [event for event in view.events if event.get("player", view.viewer) == view.viewer]
    starved = {event["area"] for event in mine if event["kind"] == "starved"}
    winter = season_of(orders.turn) == "winter"
    for code in orders.starve:
        if code not in starved:
            yield Unmet("starve", [code], "nobody-starved" if winter else "not-winter")
    yield from _untimely(orders, view, mine)
    began = [event for event in mine if event["kind"] == "card-began"]
    if began and orders.card == "recruit":
        gained = {
            e["area"]: e["units"] for e in mine if e["kind"] == "units-gained" and e["rule"] == "O5"
        }
        yield from _recruit(
            orders, view, sum(e.get("question") == "choose-dial" for e in mine) > 1, gained
        )
    if began and orders.card == "rally-support":
        cities = {event["area"] for event in mine if event["kind"] == "offer-taken"}
        for code in orders.rally_support.take:
            if code not in cities:
                reason = "not-yours" if view.areas[code].city else "no-city"
                yield Unmet("rally-support.take", [code], reason)
    asked = {event.get("key") for event in mine if event["kind"] in ("chose", "unmet")}
    bonuses = {"harvest": "develop", "rally-support": "hire", "acquire-power": "title"}
    key = bonuses.get(orders.card)
    if began and key in given.get(orders.card, {}) and f"{orders.card}.{key}" not in asked:
        yield Unmet(f"{orders.card}.{key}", [], "no-supremacy")
    if orders.card == "fortify" and orders.fortify.swap is not None and not orders.fortify.runes:
        yield Unmet("fortify.swap", [], "no-runes-named")


def _untimely(orders: Orders, view: View, mine: list[Event]) -> Iterator[Unmet]:
    given = plain(orders)
    if orders.hero and season_of(orders.turn) != "summer":
        yield Unmet("hero", [], "not-summer")
    if orders.card != "strategize" and any(march.heroes for march in orders.march):
        yield Unmet("march.heroes", [], "not-strategize")
    asked = {event.get("key", "") for event in mine if event["kind"] in ("chose", "unmet")}
    for key in given.get("event", {}):
        if f"event.{key}" not in asked:
            yield Unmet(f"event.{key}", [], "not-asked")
    if "setup" in given and not any(key.startswith("setup.") for key in asked):
        yield Unmet("setup", [], "setup-over")
    played = Counter(event["card"] for event in mine if event["kind"] == "tactic-played")
    for card in Counter(order.card for order in orders.tactic) - played:
        yield Unmet("tactic", [card], "no-occasion")


def _recruit(
    orders: Orders, view: View, supremacy: bool, gained: dict[str, dict[str, int]]
) -> Iterator[Unmet]:
    recruit = orders.recruit
    if spare_dials := recruit.dials[1 + supremacy :]:
        yield Unmet("recruit.dials", [*spare_dials], "two-dials" if supremacy else "no-supremacy")
    strongholds = {*view.strongholds(view.viewer), *gained}
    for code in recruit.at:
        if code not in strongholds:
            yield Unmet("recruit.at", [code], "not-your-stronghold")
    for code, units in recruit.place.items():
        if short := units - Counter(gained.get(code, {})):
            reason = "not-recruited" if code in strongholds else "not-your-stronghold"
            yield Unmet("recruit.place", [code, *short], reason)

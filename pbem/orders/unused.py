"""Orders that the season never asked about, and why, so that none is dropped in silence."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain

from pbem.orders.model import Orders
from pbem.pack.cards import SeasonCard
from pbem.pack.effects import VERBS
from pbem.pack.terms import MOST_UNITS, Units
from pbem.reading.tables import plain
from pbem.rules.economy import first_bar
from pbem.rules.events import F, cards, facts, realm, war
from pbem.rules.events.orders import Chose, ConditionUnmet, MarchTried, Unmet
from pbem.rules.events.realm import Counts
from pbem.rules.marching import together
from pbem.rules.order_cards import CARDS, MARCHING_CARDS
from pbem.rules.position import season_of
from pbem.rules.standing import TacticOrder
from pbem.rules.words import Word, words_of
from pbem.view.view import View

_BONUSES = {"harvest": "develop", "rally-support": "hire", "acquire-power": "title"}
_AIMS = {"at": "area", "against": "rival", "hero": "hero", "resource": "resource"}


def unused_orders(orders: Orders, view: View) -> Iterator[Unmet]:
    """`view` is the player's, after the season and with its events."""
    audit = _Audit(orders, view)
    yield from audit.season()
    yield from audit.marches()
    if audit.facts(realm.CardBegan):
        yield from audit.card()
    elif audit.facts(realm.CardNotReached):
        yield Unmet("card", [Word("order card", orders.card)], "not-reached")
    yield from audit.tactics()


def _may_aim(card: SeasonCard, aim: str) -> bool:
    """A raid is aimed at a rival, and then at a dial."""
    effects = chain(card.effects, *card.choices.values())
    return any(VERBS[e.do].aim == aim or (e.do, aim) == ("raid", "resource") for e in effects)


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

    def held_back(self, table: str) -> set[str]:
        """The heroes, or the cards, that a condition has been told of."""
        return {unmet.name for unmet in self.facts(ConditionUnmet) if unmet.table == table}

    def placed(self, key: str) -> dict[str, Units]:
        placed: dict[str, Units] = {}
        for unit, code in (chose.choice for chose in self.choices if chose.key == key):
            placed.setdefault(code, Counter())[unit] += 1
        return placed

    def season(self) -> Iterator[Unmet]:
        orders, season = self.orders, season_of(self.orders.turn)
        yield from self._setup()
        for key in self.given.get("event", {}):
            if f"event.{key}" not in self.answered:
                yield Unmet(f"event.{key}", [], self._why_not_asked(key))
        if orders.hero and season != "summer":
            yield Unmet("hero", [], "not-summer")
        acted = {str(chose.about) for chose in self.choices if chose.key.startswith("hero.")}
        acted |= self.held_back("hero")
        for name in dict.fromkeys(order.name for order in orders.hero if season == "summer"):
            if name not in acted and name not in self.view.heroes:
                yield Unmet("hero", [Word("heroes", name)], "hero-dead")
        for code in orders.starve:
            if all(starved.area != code for starved in self.facts(realm.Starved)):
                yield Unmet(
                    "starve",
                    [Word("area", code)],
                    "nobody-starved" if season == "winter" else "not-winter",
                )

    def _setup(self) -> Iterator[Unmet]:
        is_over = self.orders.turn > 1
        for key in self.given.get("setup", {}):
            if key != "place" and f"setup.{key}" not in self.answered:
                yield Unmet(f"setup.{key}", [], "setup-past" if is_over else "setup-fixed")
        placed = self.placed("setup.place")
        for code, units in self.orders.setup.place.items():
            there = placed.get(code, Counter())
            if short := units - there:
                bars = {
                    "setup-past": is_over,
                    "not-home": self.view.areas[code].home != self.view.viewer,
                    "no-room": there.total() >= MOST_UNITS,
                }
                value = [Word("area", code), *words_of("unit", short)]
                yield Unmet("setup.place", value, first_bar(bars) or "too-few-to-place")

    def _why_not_asked(self, key: str) -> str:
        me, bids = self.view.viewer, self.facts(cards.BidsShown)
        if not (began := self.facts(cards.EventBegan)):
            return "no-event"
        if key in ("bid", "tie_to"):
            if not bids:
                return "no-bid"
            judge = bids[0].decided_by
            return "not-tied" if judge == me else "not-the-judge" if judge else "no-tie"
        card = self.view.pack.seasons[began[0].card]
        if key == "choice" and not card.choices:
            return "no-choices"
        if key in _AIMS and not _may_aim(card, _AIMS[key]):
            return f"takes-no-{key}"
        if bids and bids[0].winner != me:
            return "outbid"
        if not bids and me not in began[0].players:
            return "not-affected"
        missed = facts((e for e in self.mine if e.cause == "event"), cards.NothingToAimAt)
        return next((m.reason for m in missed if m.aim == _AIMS.get(key)), f"takes-no-{key}")

    def tactics(self) -> Iterator[Unmet]:
        """`Tactician` has explained the cards whose moment came outside a battle."""
        played = Counter(played.card for played in self.facts(cards.TacticPlayed))
        explained = {unmet.value[0] for unmet in self.facts(Unmet) if unmet.key == "tactic"}
        for card in Counter(order.card for order in self.orders.tactic) - played:
            if card not in explained and card not in self.held_back("tactic"):
                yield Unmet("tactic", [Word("tactics", card)], self._why_kept(card))

    def _why_kept(self, name: str) -> str:
        card, me = self.view.pack.tactics[name], self.view.viewer
        if name not in self.view.me.tactics:
            return "card-gone"
        if card.when == "summer" and season_of(self.orders.turn) != "summer":
            return "summer-card"
        if not card.is_for_battle:
            return "no-occasion" if self.facts(realm.CardBegan) else "not-reached"
        had_its_battle = any(
            (began.attacker == me and card.when != "defence")
            or (began.defender == me and card.when != "attack")
            for began in self.facts(war.BattleBegan)
        )
        if had_its_battle and TacticOrder(name) in self.orders.tactic:
            if all(effect.do == "breach" for effect in card.effects):
                return "walls-not-reached" if self._missed_a_siege() else "no-walls-to-breach"
            if all(effect.do == "regroup" for effect in card.effects):
                return "nobody-to-stand-up"
        return "no-occasion"

    def _missed_a_siege(self) -> bool:
        """Whether a march on a rival's stronghold was ordered, and none on that area happened."""
        reached = {march.to for march in self.facts(MarchTried) if not march.bar}
        areas = [self.view.areas[m.to] for m in self.orders.march if m.to not in reached]
        return any(area.stronghold and area.owner != self.view.viewer for area in areas)

    def marches(self) -> Iterator[Unmet]:
        card, marches = self.orders.card, self.orders.march
        if card not in MARCHING_CARDS:
            yield from [Unmet("march", [], "other-card")] if marches else []
            return
        if not marches and card != "strategize":
            yield Unmet("march", [], "no-marches")
        if card != "strategize" and any(march.heroes for march in marches):
            yield Unmet("march.heroes", [], "not-strategize")
        if card == "strategize" and any(march.parley or march.parley_per for march in marches):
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
                yield Unmet("harvest.collect", [Word("area", code)], self._why_not_collected())
        elif card == "recruit":
            yield from self._recruit()
        elif card == "rally-support":
            yield from self._rally()
        elif card == "fortify" and not table:
            yield Unmet("fortify", [], "nothing-ordered")
        elif card == "fortify":
            if "swap" in table and "runes" not in table:
                yield Unmet("fortify.swap", [], "no-runes-named")
            is_built = self.facts(realm.Built)
            if "give_up" in table and is_built and "fortify.give_up" not in self.answered:
                yield Unmet("fortify.give_up", [], "stronghold-to-spare")

    def _why_not_collected(self) -> str:
        boons = [boon.verb for boon in self.facts(cards.BoonGained)]
        is_supreme = self.facts(realm.CardBegan)[0].supremacy or "supremacy" in boons
        return "no-resources-development" if is_supreme else "no-supremacy"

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
        lost = facts(recruiting, realm.UnitsNotGained)
        overflowed = lost or any(
            (chose.question, chose.source) == ("place-recruit", "default") for chose in self.choices
        )
        for code in recruit.at if overflowed else ():
            if code in strongholds and code not in gained:
                yield Unmet("recruit.at", [Word("area", code)], "no-room")
        yield from self._misplaced(gained, lost, strongholds)

    def _misplaced(
        self, gained: Mapping[str, Counts], lost: list[realm.UnitsNotGained], strongholds: set[str]
    ) -> Iterator[Unmet]:
        wanted = self.orders.recruit.place
        levied = together({code: Counter(units) for code, units in gained.items()})
        levied += sum((Counter(fact.units) for fact in lost), Counter[str]())
        in_order = [e for e in self.mine if e.cause == f"{self.view.viewer}:recruit"]
        lacking = [f for f in facts(in_order, realm.UnitsNotGained) if f.reason == "no-pieces"]
        for code, units in wanted.items():
            by_reason: dict[str, list[Word]] = {}
            for unit in units - Counter(gained.get(code, {})):
                bars = {
                    "not-your-stronghold": code not in strongholds,
                    "no-pieces": any(unit in fact.units for fact in lacking),
                    "not-levied": levied[unit] < together(wanted)[unit],
                }
                by_reason.setdefault(first_bar(bars) or "no-room", []).append(Word("unit", unit))
            for reason, short in by_reason.items():
                yield Unmet("recruit.place", [Word("area", code), *short], reason)

    def _rally(self) -> Iterator[Unmet]:
        rally = self.orders.rally_support
        cities = {offer.area for offer in self.facts(realm.OfferTaken)}
        for code in (code for code in rally.take if code not in cities):
            reason = "not-yours" if self.view.areas[code].city else "no-city"
            yield Unmet("rally-support.take", [Word("area", code)], reason)
        if (rally.keep or rally.at) and not rally.hire:
            yield Unmet("rally-support.keep" if rally.keep else "rally-support.at", [], "no-hire")

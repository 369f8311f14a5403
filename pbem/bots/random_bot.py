"""Legal orders at random, from one player's view.

They lean to growth, war, quests and tactics, so that the rarer rules come up.
"""

from collections.abc import Iterable
from typing import TypeVar, get_args

from pbem.orders.model import SECOND_CARD
from pbem.orders.setup_answers import table_of
from pbem.orders.writing import Table
from pbem.pack.terms import ATTRIBUTES, RESOURCES
from pbem.reading.tables import keys_of
from pbem.rules.chance import Stream
from pbem.rules.economy import DEVELOPMENTS, has_stronghold_left
from pbem.rules.heroes import hero_reach, ventures
from pbem.rules.order_cards import CARDS, MARCHING_CARDS
from pbem.rules.questions import Kind
from pbem.rules.setup_choices import free_factions, pieces_held, room_for
from pbem.rules.standing import USES, Offer, Preferences, Standing, Use
from pbem.view.planning import as_planned, card_revealed, cards_open
from pbem.view.view import View

T = TypeVar("T")
_LONGEST_RANKING = 15


def random_orders(view: View, chance: Stream) -> Table:
    if view.setup_step:
        return {**view.occasion, "setup": _setup_answer(view, chance)}
    bot = _RandomBot(as_planned(view), chance)
    if not view.question:
        return bot.orders()
    return bot.orders() | view.occasion | {"this-season": bot.preferences(Standing)}


def _setup_answer(view: View, chance: Stream) -> Table:
    if view.setup_step == "faction":
        return {"faction": chance.pick(free_factions(view))}
    pieces = pieces_held(view, view.viewer, view.setup_step)
    ways = [way for piece in pieces for way in room_for(view, piece, view.setup_step).places]
    return table_of(chance.pick(ways))


class _RandomBot:
    def __init__(self, view: View, chance: Stream) -> None:
        self.view, self.me, self.pack = view, view.viewer, view.pack
        self.chance, self.pick = chance, chance.pick
        self.realm, self.company = view.realm(self.me), list(view.company(self.me))
        self.mine = list(self.realm)

    def sometimes(self, times: int = 2) -> bool:
        """True once in so many times."""
        return not self.chance.below(times)

    def few(self, items: Iterable[T], most: int) -> list[T]:
        return self.chance.shuffled(items)[: self.chance.below(most + 1)]

    def some_of(self, table: Table) -> Table:
        return {key: value for key, value in table.items() if self.sometimes()}

    def orders(self) -> Table:
        view, hand = self.view, cards_open(self.view)
        card = self.pick(
            [*hand, *(c for c in hand * 2 if c not in ("rally-support", "acquire-power"))]
        )
        orders: Table = {"turn": view.next_turn, "player": self.me, "card": card}
        if view.setup_open:
            orders["setup"] = self.setup()
        if view.season_card:
            orders["event"] = self.event()
        if view.season == "summer":
            led = [name for name in self.company if not self.sometimes(10)]
            orders["hero"] = [order for name in led for order in self.errands(name)]
        if view.season == "winter":
            orders["starve"] = {
                code: dict(self.realm[code].units) for code in self.few(self.mine, 1)
            }
        orders["tactic"] = [self.tactic(name) for name in view.me.tactics if self.sometimes()]
        orders |= self.tables(card)
        if self.sometimes(6) and not card_revealed(view):
            second = self.pick(hand)
            orders[SECOND_CARD] = {"card": second, "if": self.conditions()} | self.tables(second)
        if self.sometimes(3):
            orders["standing"] = self.preferences(Standing)
        if self.sometimes(6):
            orders["message"] = [{"to": self.pick([*view.players, "all"]), "text": "Peace?"}]
        return orders

    def tables(self, card: str) -> Table:
        if card in MARCHING_CARDS:
            return {"march": [self.march(card) for _ in range(2 + self.chance.below(4))]}
        return {card: getattr(self, card.replace("-", "_"))()}

    def conditions(self, is_revealed: bool = False) -> Table:
        """One or two, each of which holds about as often as not."""
        view, bound = self.view, self.pick(["least", "most"])
        area, rivals = (
            self.pick([*view.areas, *self.mine]),
            [p for p in view.players if p != self.me],
        )
        table: Table = {
            "won_bid": self.sometimes(),
            f"quests_at_{bound}": int(bound == "least"),
            f"influence_at_{bound}": self.chance.below(view.me.influence + 3),
            f"runes_at_{bound}": 1 + self.chance.below(3),
            "holder": {area: self.chance.shuffled(["me", "wild", "nobody", *rivals])[:2]},
            f"threat_at_{bound}": {area: self.chance.below(4)},
        }
        if is_revealed:
            table["revealed"] = {self.pick(rivals): self.chance.shuffled(CARDS)[:4]}
        return dict(self.chance.shuffled(table.items())[: 1 + self.sometimes(4)])

    def tactic(self, name: str) -> Table:
        order = {"card": name} | self.aims()
        is_revealed = self.pack.tactics[name].when != "summer"
        return order | {"if": self.conditions(is_revealed)} if self.sometimes(6) else order

    def errands(self, name: str) -> list[Table]:
        if not self.sometimes(4):
            return [self.hero(name)]
        first = self.hero(name) | self.some_of({"if": self.conditions()})
        if self.sometimes():
            first = {"name": name, "to": self.pick(list(self.view.areas))}
        return [first, self.hero(name) | {"fallback": True}]

    def setup(self) -> Table:
        unit = self.pick(
            sorted({unit for area in self.realm.values() for unit in area.units} or self.pack.units)
        )
        sites = {key: self.pick(self.mine) for key in ("stronghold", "hero_at", "decoy")}
        hero = {"hero": self.view.me.other_hero} if self.view.me.other_hero else {}
        return self.some_of({**sites, **hero, "place": {self.pick(self.mine): {unit: 2}}})

    def event(self) -> Table:
        card = self.pack.seasons[self.view.season_card]
        table: Table = self.aims()
        if card.bid:
            table |= {"bid": self.chance.below(self.view.me.influence + 2)}
            table |= {"tie_to": self.few(self.view.players, 2)}
        return table | ({"choice": self.pick(list(card.choices))} if card.choices else {})

    def aims(self) -> Table:
        aims: Table = {"resource": self.pick(RESOURCES), "at": self.few(self.view.areas, 30)}
        aims |= {"against": self.few(self.view.players, 4)}
        aims |= {"hero": self.pick(self.company)} if self.company else {}
        return self.some_of(aims) if self.sometimes() else {}

    def hero(self, name: str) -> Table:
        view, order = self.view, {"name": name, "retreat_to": self.few(self.view.areas, 20)}
        if self.sometimes(8):
            return order | {"train": [self.pick(ATTRIBUTES), self.pick(ATTRIBUTES)]}
        if view.heroes[name].damage and self.sometimes(3):
            return order | {"do": "heal"}
        reach = hero_reach(view, name)
        if chances := [(to, kind) for to in reach for kind, _ in ventures(view, name, to)]:
            to, kind = self.pick(chances)
            return order | {"to": to, "then": kind}
        goals = [view.pack.quests[quest].area for quest in view.me.quests] or self.mine
        return order | {"to": min(reach, key=view.board.distances(self.pick(goals)).__getitem__)}

    def march(self, card: str) -> Table:
        view, realm = self.view, self.realm
        start = self.pick([code for code, area in realm.items() for _ in range(1 + 3 * area.size)])
        far = 1 if card == "strategize" else 2 + self.sometimes(5)
        near = [code for code, steps in view.board.distances(start).items() if 0 < steps <= far]
        to = self.pick(near + [code for code in near if code not in realm] * 2 or [start])
        if (land := [code for code in near if view.areas[code].is_empty]) and self.sometimes():
            to = self.pick(land)
        held = [code for code in near if view.areas[code].owner not in ("", self.me)]
        if manned := [code for code in held if view.areas[code].size > 1]:
            to = self.pick([to, self.pick(manned)])
        homes = [code for code, area in view.areas.items() if area.home not in ("", self.me)]
        if homes and near and not held and self.sometimes():
            enemy = min(homes, key=view.board.distances(start).__getitem__)
            to = min(near, key=view.board.distances(enemy).__getitem__)
        walled = [code for code in held if view.areas[code].stronghold]
        if walled and not has_stronghold_left(view, self.me):
            to = self.pick(walled)
        helpers = [c for c in realm if view.board.distances(to)[c] <= far and self.sometimes()]
        march: Table = {"to": to, "from": {}, "fallback": self.sometimes(5)}
        for code in [start, *helpers]:
            units = {u: 1 + self.chance.below(n) for u, n in sorted(realm[code].units.items())}
            march["from"][code] = units if units and self.sometimes(3) else "all"
        if not self.sometimes(6):  # or else no realm would grow enough to meet an objective
            own = {
                code: [u for u in sorted(realm[code].units) if not view.is_neutral(u)]
                for code in march["from"]
            }
            march["leave"] = {code: {self.pick(units): 1} for code, units in own.items() if units}
        if self.sometimes():
            march["parley"] = 1 + self.chance.below(6)
        if self.sometimes(6):
            wild = [unit for unit in self.pack.units if view.is_neutral(unit)]
            march["parley_per"] = {unit: self.chance.below(4) for unit in self.few(wild, 6)}
        if self.sometimes(6):
            conditions = {"held_by": ["nobody", *self.few(["me", "wild", *view.players], 5)]}
            march["if"] = self.some_of(conditions | {"enemies_at_most": 2, "arriving_at_least": 2})
        elif self.sometimes(8):
            march["if"] = self.conditions(is_revealed=True)
        if to in walled:
            march |= {"raze": self.sometimes(4), "give_up": self.few(view.strongholds(self.me), 9)}
        if card == "strategize":
            march["heroes"] = self.few(self.company, 3)
        return march | self.preferences(Preferences) if self.sometimes(4) else march

    def harvest(self) -> Table:
        collect = {code: self.pick(RESOURCES) for code in self.view.strongholds(self.me)}
        return {"develop": self.pick(DEVELOPMENTS), "collect": collect}

    def recruit(self) -> Table:
        return {"dials": self.few(RESOURCES, 2), "at": self.few(self.mine, 3)}

    def rally_support(self) -> Table:
        offers = ["units", "influence", "tactics", "quests"]
        take = {code: self.pick(offers) for code, area in self.realm.items() if area.city}
        hire = {"hire": self.chance.below(4), "keep": self.few(self.pack.heroes, 6)}
        return {"take": take, "at": self.few(self.mine, 6), **hire}

    def acquire_power(self) -> Table:
        return {"title": self.pick(list(self.pack.titles))} if self.pack.titles else {}

    def fortify(self) -> Table:
        sites = [code for code, area in self.realm.items() if not (area.stronghold or area.city)]
        table: Table = {"build": self.pick(self.mine + sites * 4), "repair": self.pick(self.mine)}
        if self.sometimes():
            table["give_up"] = self.few(self.view.strongholds(self.me), 2)
        if len(self.mine) > 1:
            table |= {"runes": self.chance.shuffled(self.mine)[:2], "swap": self.sometimes()}
        return table

    def preferences(self, kind: type[Preferences]) -> Table:
        return {key: self.preference(USES[key]) for key in keys_of(kind) if self.sometimes()}

    def preference(self, use: Use) -> object:
        options = [*self.offered(use.offers), *use.also]
        return self.few(options, _LONGEST_RANKING) if use.is_list else self.pick(options)

    def offered(self, offer: Offer) -> Iterable[object]:
        """More than the builder offers, since an order may name what the player has yet to get."""
        match offer:
            case "own-units" | "enemy-units":
                return self.pack.units
            case "wild-units":
                return filter(self.view.is_neutral, self.pack.units)
            case "areas":
                return self.view.areas
            case "strongholds":
                return self.view.strongholds(self.me)
            case "hiding-places" | "decoys":
                return self.mine
            case "players":
                return self.view.players
            case "attributes":
                return ATTRIBUTES
            case "rewards":
                return self.pack.rewards
            case "tactics-cards":
                return self.pack.tactics
            case "battle-habits":
                return [{"card": card} for card in self.pack.tactics]
            case "autumn-gains":
                return ("influence", "tactics")
            case "questions":
                return get_args(Kind)
            case "policies":
                return ("always", "never", "default")

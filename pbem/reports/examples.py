"""Examples for the order form, made of the player's own areas, units and cards."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pbem.advice.cautious_card import cautious_card
from pbem.advice.worth import worths
from pbem.pack.effects import VERBS, Effect
from pbem.pack.terms import RESOURCES
from pbem.rules import economy
from pbem.rules.aims import likely_rations, payable_choices, targets
from pbem.rules.heroes import hero_reach, trainable
from pbem.rules.marching import March, muster
from pbem.rules.measures import affected_by
from pbem.rules.order_cards import MARCHING_CARDS, NUMBER, has_supremacy
from pbem.view.planning import card_revealed, cards_open
from pbem.view.view import View

_NEEDS_LEAST = (
    "recruit", "harvest", "rally-support", "strategize", "acquire-power", "fortify", "mobilize",
    "conquer",
)  # fmt: skip
"""The order cards, by how well they do with no table."""


class MarchExample(NamedTuple):
    to: str
    origin: str
    units: dict[str, int]
    parley: int


class Examples:
    def __init__(self, view: View) -> None:
        me, mine = view.viewer, view.realm(view.viewer)
        self.card = cautious_card(view)
        self.hand = {
            card: (NUMBER[card], has_supremacy(card, view.me.played)) for card in cards_open(view)
        }
        others = sorted(self.hand.keys() - {self.card}, key=_NEEDS_LEAST.index)
        self.second_card = others[0] if others and not card_revealed(view) else ""
        self.marching_cards = [card for card in MARCHING_CARDS if card in self.hand]
        self.marches = _marches(view) if self.marching_cards else []
        self.strongholds = view.strongholds(me)
        self.dials = sorted(RESOURCES, key=lambda dial: -economy.levy(view, me, [dial]).total())
        self.cities = {code: area.city for code, area in mine.items() if area.city}
        self.sites = [code for code in mine if not economy.bar_to_building(view, me, code)]
        self.sites_by_giving_up = [
            code for code in mine if not economy.bar_to_building(view, me, code, giving_up=True)
        ]
        self.ruins = [code for code in mine if not economy.bar_to_repair(view, me, code)]
        self.runes = sorted(mine, key=lambda code: not mine[code].rune)[:2]
        if len(self.runes) < 2 or economy.bar_to_moving_runes(view, me, self.runes):
            self.runes = []
        own = [name for name, unit in view.pack.units.items() if unit.side == view.me.faction]
        self.cheapest = sorted(own, key=worths(view.pack).__getitem__)
        self.refuges = list(dict.fromkeys([*self.strongholds, *mine]))[:2]
        self.home = [code for code, area in mine.items() if area.home == me]
        self.event = view.pack.seasons.get(view.season_card)
        self.event_aims = _event_aims(view)
        self.heroes = [_hero(view, name) for name in view.company(me)]
        self.tactics = {name: _tactic(view, name) for name in view.me.tactics}
        self.battle_card = next(
            (n for n in self.tactics if view.pack.tactics[n].when in ("defence", "battle")), ""
        )
        self.undeveloped = [code for code in self.strongholds if not view.areas[code].development]
        self.can_hire = not economy.bar_to_hiring(view, me)
        prices = {title: economy.price(view, title) for title in view.pack.titles}
        self.titles = sorted(
            (price + 1, t) for t, price in prices.items() if t not in view.me.titles
        )
        self.rivals = [name for name in view.players if name != me]
        self.rations = likely_rations(view, me)
        self.starving = {
            code: _cheapest(view, code, area.size - self.rations)
            for code, area in mine.items()
            if view.season == "winter" and area.size > self.rations
        }


def _marches(view: View) -> list[MarchExample]:
    """A peaceful march and a parley, so far as there are any to be had."""
    me, found = view.viewer, {}
    origins = sorted(view.realm(me), key=lambda code: -view.areas[code].units.total())
    for origin in origins:
        near = [code for code, steps in view.board.distances(origin).items() if 0 < steps <= 2]
        for to in near:
            area = view.areas[to]
            kind = "empty" if area.is_empty else "wild" if area.is_wild else "held"
            parley = min(3, view.me.influence) if area.is_wild else 0
            if kind not in found:
                mustered = muster(view, me, March(1, to, {origin: "all"}, parley=parley))
                if not mustered.bar:
                    found[kind] = MarchExample(
                        to, origin, dict(mustered.units.most_common(2)), parley
                    )
    return [found[kind] for kind in ("empty", "wild", "held") if kind in found][:2]


def _aims(view: View, effects: Iterable[Effect]) -> dict[str, str]:
    """A key for each kind of target that the effects leave to the player, with a legal value."""
    keys = {"area": "at", "rival": "against", "hero": "hero", "resource": "resource"}
    aims = {}
    for effect in effects:
        aim = VERBS[effect.do].aim
        options = targets(view, view.viewer, effect) if aim else []
        if len(options) > (aim != "rival"):
            aims[keys[aim]] = options[0]
        if effect.do == "raid" and not effect.resource:
            aims["resource"] = "food"
    return aims


def _event_aims(view: View) -> dict[str, str]:
    card = view.pack.seasons.get(view.season_card)
    if not card or view.viewer not in affected_by(view, card):
        return {}
    choice = {"choice": payable_choices(view, view.viewer, card)[0]} if card.choices else {}
    return choice | _aims(view, [*card.effects, *card.choices.get(choice.get("choice", ""), [])])


def _tactic(view: View, name: str) -> dict[str, str]:
    return {"card": name} | _aims(view, view.pack.tactics[name].effects)


def _hero(view: View, name: str) -> dict[str, object]:
    """A quest if one is in reach; else a step towards the nearest; else training."""
    sites = [view.pack.quests[quest].area for quest in view.me.quests]
    if view.heroes[name].routed or not sites:
        return {"name": name, "do": "train", "train": (trainable(view, name) or ["wisdom"])[:2]}
    steps = view.board.distances
    to = min(hero_reach(view, name), key=lambda code: min(steps(site)[code] for site in sites))
    return {"name": name, "do": "move", "to": to} | ({"then": "quest"} if to in sites else {})


def _cheapest(view: View, code: str, number: int) -> dict[str, int]:
    units = sorted(view.areas[code].everyone.elements(), key=worths(view.pack).__getitem__)
    return dict(Counter(units[:number]).most_common(2))

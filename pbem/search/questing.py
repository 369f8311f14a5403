"""What each hero does in summer."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.advice.defaults import Defaults
from pbem.advice.known_deck import FRESH
from pbem.advice.odds import destiny_odds, fate_decks
from pbem.forecast.duel_odds import Duel, endings
from pbem.orders.writing import WHY, Table
from pbem.pack.cards import Quest
from pbem.rules.heroes import STEPS, TRAINING_POINTS, cards_for_test, hero_reach, powers, traits
from pbem.rules.position import MOST_TRAINING, WILD, Position
from pbem.text import bot_reasons as reasons

_DUELS = 30
_NEXT_YEAR = 0.6
"""What a quest is worth for being put off by a year."""
_MOST_RISK = 0.2
"""Of death, in a fight that the hero picks."""


class _Errand(NamedTuple):
    merit: float
    """In rewards."""
    order: Table
    claims: str = ""
    """A quest or a foe, for which no other hero is then needed."""


def rough_chance(position: Position, name: str, quest: Quest) -> float:
    hero, card = position.heroes[name], position.pack.heroes[name]
    if quest.test:
        return _passing(position, quest, getattr(card, quest.test) + hero.trained[quest.test])
    is_fit = card.health - hero.damage > 2
    return (0.25 + 0.4 * (position.pack.units[quest.foe].health <= 2)) * is_fit


def _passing(position: Position, quest: Quest, cards: int) -> float:
    odds = destiny_odds(position.pack, cards)
    return {"gold": odds["gold"], "grey": odds["gold"] + odds["grey"]}.get(quest.needs, 100) / 100


def hero_orders(position: Position, player: str) -> list[Table]:
    """The best errand goes first. `position` is any that fits the player's view."""
    errands = [
        (errand, name)
        for name, hero in position.company(player).items()
        if not hero.routed
        for errand in _Hero(position, name).errands()
    ]
    orders: dict[str, Table] = {}
    claimed = set()
    for errand, name in sorted(errands, key=lambda pair: -pair[0].merit):
        if errand.merit > 0 and name not in orders and errand.claims not in claimed:
            orders[name] = {"name": name, **errand.order}
            claimed |= {errand.claims} - {""}
    return list(orders.values())


class _Hero:
    def __init__(self, position: Position, name: str) -> None:
        self.position, self.name, self.hero = position, name, position.heroes[name]
        self.life = position.pack.heroes[name].health - self.hero.damage
        self.near = hero_reach(position, name)
        self.loss = 1.2 + self.hero.burden
        has_a_year = position.next_turn + 4 <= position.rules.last_turn
        self.later = _NEXT_YEAR * has_a_year

    def errands(self) -> Iterator[_Errand]:
        position, hero = self.position, self.hero
        if powers(position, self.name, "stronghold") and (
            homes := position.strongholds(hero.owner)
        ):
            to = self._towards(homes)
            yield _Errand(3 if to in homes else 1.5, {WHY: reasons.SHARD_HOME(), "to": to})
        for quest in position.players[hero.owner].quests:
            yield from self._for_quest(quest)
        for code in self.near:
            if dropped := len(position.areas[code].rewards):
                yield _Errand(dropped, {WHY: reasons.DROPPED(), "to": code}, code)
        for foe, rival in position.heroes.items():
            if rival.owner != hero.owner and rival.area in self.near and rival.burden:
                yield from self._duel(foe)
        if hero.damage and position.areas[hero.area].owner == hero.owner:
            merit = 0.15 * hero.damage + 0.4 * (self.life <= 2)
            yield _Errand(merit * self.later, {WHY: reasons.HEAL(), "do": "heal"})
        elif self.life <= 2 and hero.damage and (realm := list(position.realm(hero.owner))):
            yield _Errand(0.2 * self.later, {WHY: reasons.HEAL(), "to": self._towards(realm)})

    def _for_quest(self, name: str) -> Iterator[_Errand]:
        position, quest = self.position, self.position.pack.quests[name]
        prize = 1 + 0.15 * len(quest.effects) + 2.5 * any(e.do == "rune" for e in quest.effects)
        if quest.test:
            cards = cards_for_test(position, self.name, quest.test)
            chance = _passing(position, quest, cards)
            is_fatal = quest.wounds >= self.life and not traits(position, self.name, "ward")
            risk = (1 - chance) * is_fatal
            if points := min(TRAINING_POINTS, MOST_TRAINING - self.hero.trained[quest.test]):
                better = _passing(position, quest, cards + points)
                merit = prize * better * self.later * (1 if quest.area in self.near else 0.5)
                training = {WHY: reasons.TRAIN(), "train": [quest.test] * points}
                yield _Errand(merit - prize * chance * self.later / 2, training, name)
        else:
            chance, risk = self._fight(quest.foe, foe_is_hero=False)
        if quest.area not in self.near:
            to = self._towards([quest.area])
            years = max(1, (position.board.distances(to)[quest.area] + 1) // STEPS)
            order = {WHY: reasons.TOWARDS_QUEST(area=quest.area), "to": to}
            yield _Errand(prize * chance * self.later * 0.7 / years, order, name)
        elif risk <= _MOST_RISK * prize:
            order = {WHY: reasons.CHANCE(percent=round(100 * chance)), "to": quest.area}
            yield _Errand(prize * chance - self.loss * risk, order | {"quest": name}, name)

    def _duel(self, foe: str) -> Iterator[_Errand]:
        """Only a death hands over the rewards."""
        rival = self.position.heroes[foe]
        life = self.position.pack.heroes[foe].health - rival.damage
        chance, risk = self._fight(foe, foe_is_hero=True)
        if risk <= _MOST_RISK:
            slain = chance * min(1.0, 1.5 / life) * min(1.0, 2 / life)
            order = {WHY: reasons.DUEL(), "to": rival.area, "target": foe}
            yield _Errand(slain * (0.5 + 1.2 * rival.burden) - self.loss * risk, order, foe)

    def _fight(self, foe: str, foe_is_hero: bool) -> tuple[float, float]:
        """The chances of winning and of dying. One wound from death, a hero picks no fight."""
        if self.life <= 1:
            return 0.0, 1.0
        position = self.position
        commanders = {name: Defaults() for name in (*position.players, WILD)}
        duel = Duel(position, commanders, self.name, foe, foe_is_hero)
        ends = list(endings(duel, fate_decks(position.pack, _DUELS, FRESH)))
        return sum(end.won for end in ends) / _DUELS, sum(end.died for end in ends) / _DUELS

    def _towards(self, goals: list[str]) -> str:
        distances = [self.position.board.distances(goal) for goal in goals]
        return min(self.near, key=lambda code: min(steps[code] for steps in distances))

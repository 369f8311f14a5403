"""Orders that are followed to the letter, and gain nothing."""

from collections.abc import Iterator

from pbem.forecast.rehearsal import Branch
from pbem.orders.model import Orders
from pbem.reading.problems import KeyPath, Problem, problem
from pbem.rules.events import facts
from pbem.rules.events.cards import CardsDrawn
from pbem.rules.events.heroes import HeroMoved
from pbem.rules.events.realm import CardBegan, InfluenceChanged
from pbem.rules.heroes import ventures
from pbem.text.voice import Voice

_Found = Iterator[tuple[KeyPath, Problem]]


def wasted_chances(orders: Orders, branch: Branch, voice: Voice) -> _Found:
    yield from _untried_quests(orders, branch, voice)
    mine = [e for e in branch.after.events if e.cause == f"{voice.me}:{orders.card}"]
    if not facts(mine, CardBegan):
        return
    gains_influence = any(fact.amount > 0 for fact in facts(mine, InfluenceChanged))
    if orders.card == "acquire-power" and not (orders.acquire_power.title or gains_influence):
        yield ["card"], problem("no-power-gained")
    if orders.card == "strategize" and not (orders.march or facts(mine, CardsDrawn)):
        yield ["card"], problem("comes-to-nothing", names=[], reason="no-marches")


def _untried_quests(orders: Orders, branch: Branch, voice: Voice) -> _Found:
    view = voice.view
    journeys = facts((e for e in branch.after.events if e.rule == "H2"), HeroMoved)
    goals = {moved.hero: moved.to for moved in journeys if moved.player == voice.me}
    tried = [trial.quest for trial in branch.notes.trials.values()]
    for number, order in enumerate(orders.hero):
        if order.venture or not (area := goals.get(order.name)) or order.to != area:
            continue
        quests = [what for kind, what in ventures(view, order.name, area) if kind == "quest"]
        if untried := [quest for quest in quests if view.pack.quests[quest] not in tried]:
            hero, quest = voice.hero(order.name), voice.card(untried[0], "quests")
            yield ["hero", number], problem("quest-untried", hero=hero, quest=quest)

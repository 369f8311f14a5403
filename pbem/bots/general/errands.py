"""Orders that go with any card: the event, the heroes, and tactics."""

from dataclasses import replace

from pbem.bots.general.goals import wants
from pbem.bots.survey import Survey
from pbem.orders.writing import WHY, Table
from pbem.pack.cards import Quest
from pbem.rules.aims import bar_to_playing
from pbem.rules.heroes import attribute, hero_reach, powers, trainable
from pbem.rules.measures import affected_by
from pbem.text import bot_reasons as reasons
from pbem.view.view import View

_FOR_MARCHES = {"haste", "cross-mountains", "cross-water", "diplomacy"}


def event(view: View) -> Table:
    card = view.pack.seasons.get(view.season_card)
    if not card or not card.bid:
        return {}
    mine = view.me.influence
    richest = max(view.players[name].influence for name in view.in_play if name != view.viewer)
    if not any(effect.do == "rune" for effect in card.effects):
        return {WHY: reasons.SMALL_BID(), "bid": min(mine // 3, 2)}
    if mine > richest:
        return {WHY: reasons.SURE_BID(), "bid": richest + 1}
    if mine == richest or view.next_turn == view.rules.last_turn:
        return {WHY: reasons.WHOLE_BID(), "bid": mine}
    return {WHY: reasons.NO_BID(), "bid": 0}


def having_paid(view: View, bid: int) -> View:
    """Less the bid, and the wood and ore that the event is sure to take."""
    card, dials = view.pack.seasons.get(view.season_card), view.me.dials.copy()
    if card and (bid if card.bid else view.viewer in affected_by(view, card)):
        for effect in card.effects:
            if effect.do == "dial" and effect.resource in ("wood", "ore") and effect.amount < 0:
                dials[effect.resource] += effect.amount
    me = replace(view.me, influence=view.me.influence - bid, dials=+dials)
    return replace(view, players={**view.players, view.viewer: me})


def heroes(survey: Survey) -> list[Table]:
    view, orders = survey.view, []
    quests = list(view.me.quests)
    for name, hero in view.company(survey.me).items():
        if hero.routed or (
            2 * hero.damage > view.pack.heroes[name].health and hero.area in survey.realm
        ):
            continue  # by default it heals or trains
        if (
            order := _homeward(survey, name)
            or _questing(view, name, quests)
            or _duelling(view, name)
        ):
            orders.append({"name": name, **order})
    return orders


def carries_shard(view: View, name: str) -> bool:
    return bool(powers(view, name, "stronghold"))


def _towards(view: View, name: str, goals: list[str], steps: int | None = None) -> str:
    distances = [view.board.distances(goal) for goal in goals]
    return min(hero_reach(view, name, steps), key=lambda code: min(d[code] for d in distances))


def _homeward(survey: Survey, name: str) -> Table:
    view = survey.view
    if carries_shard(view, name) and (strongholds := view.strongholds(survey.me)):
        return {WHY: reasons.SHARD_HOME(), "to": _towards(view, name, strongholds)}
    return {}


def _prospect(view: View, name: str, quest: Quest) -> float:
    """A rough chance of success."""
    if quest.test:
        return 1 - (0.85 if quest.needs == "gold" else 0.58) ** attribute(view, name, quest.test)
    life = view.pack.heroes[name].health - view.heroes[name].damage
    return 0.3 * (life > 2) + 0.45 * (view.pack.units[quest.foe].health <= 2)


def _questing(view: View, name: str, quests: list[str]) -> Table:
    """Takes the quest from the list, so that the next hero goes elsewhere."""
    steps, near = view.board.distances(view.heroes[name].area), hero_reach(view, name)

    def merit(quest: str) -> float:
        card = view.pack.quests[quest]
        return _prospect(view, name, card) / (1 if card.area in near else 1 + steps[card.area] / 2)

    if not quests:
        return {}
    quests.remove(best := max(quests, key=merit))
    card = view.pack.quests[best]
    if (
        card.area in near
        and _prospect(view, name, card) < 0.4
        and card.test in trainable(view, name)
    ):
        return {WHY: reasons.TRAIN(), "train": [card.test]}
    if card.area in near:
        return {WHY: reasons.QUEST(), "to": card.area, "quest": best}
    return {WHY: reasons.TOWARDS_QUEST(area=card.area), "to": _towards(view, name, [card.area])}


def _duelling(view: View, name: str) -> Table:
    near = hero_reach(view, name)
    for foe, hero in view.heroes.items():
        weak = view.pack.heroes[foe].health - hero.damage <= 2
        if hero.owner != view.viewer and hero.area in near and hero.burden and weak:
            return {WHY: reasons.DUEL(), "to": hero.area, "target": foe}
    return {}


def hero_steps(survey: Survey) -> list[Table]:
    """For Strategize: one step nearer to where each hero will be wanted."""
    view, steps = survey.view, []
    sites = [view.pack.quests[quest].area for quest in view.me.quests]
    for name, hero in view.company(survey.me).items():
        goals = view.strongholds(survey.me) if carries_shard(view, name) else sites
        if goals and not hero.routed and view.season != "summer":
            to = _towards(view, name, goals, steps=1)
            if to != hero.area and view.areas[to].welcomes(survey.me):
                steps.append({WHY: reasons.HERO_STEP(), "to": to, "heroes": [name]})
    return steps


def tactics(survey: Survey, marches: list[Table]) -> list[Table]:
    view, orders = survey.view, []
    rivals = [name for name in view.in_play if name != survey.me]
    parleying = any("parley" in march for march in marches)
    attacking = any(view.areas[march["to"]].owner in rivals for march in marches)
    if wants(survey, "tactics"):
        return []
    for name in dict.fromkeys(view.me.tactics):
        tactic = view.pack.tactics[name]
        verbs = {effect.do for effect in tactic.effects}
        if "withdraw" in verbs or (tactic.when == "attack" and not attacking):
            continue
        if tactic.is_for_battle:
            orders.append({WHY: reasons.TACTIC_FOR_RIVALS(), "card": name, "against": rivals})
        elif tactic.when not in ("order", view.season) or bar_to_playing(view, survey.me, name):
            continue
        elif "supremacy" in verbs or verbs & _FOR_MARCHES:
            if "diplomacy" in verbs and parleying:
                orders.append({"card": name})
        elif not any(effect.do == "influence" and effect.amount < 0 for effect in tactic.effects):
            orders.append({"card": name})
    return orders

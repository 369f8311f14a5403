"""The heroes, cards and messages of a view, ready to be laid out."""

from collections import Counter
from typing import NamedTuple

from pbem.pack.terms import ATTRIBUTES
from pbem.reports.grid import Grid
from pbem.rules.economy import price
from pbem.rules.events import facts, realm
from pbem.rules.heroes import attribute
from pbem.rules.measures import affected_by, measure
from pbem.text import card_text as text
from pbem.text import dealt, tables
from pbem.text.grammar import commas, paragraph, series
from pbem.text.tallies import measured
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import name_of, rendered
from pbem.view.view import View


class Card(NamedTuple):
    kind: str
    name: str
    text: str
    flavour: str


class Letter(NamedTuple):
    heading: str
    lines: list[str]


def coming_event(voice: Voice) -> Card | None:
    view = voice.view
    if view.question or not (card := view.pack.seasons.get(view.season_card)):
        return None
    effect = text.season_text(card)
    if card.most or card.fewest:
        affected = series(map(voice.whom, affected_by(view, card)))
        effect = paragraph(effect, dealt.THAT_IS(players=affected))
    kind = dealt.THIS_SEASON(season=term("season", view.season))
    return Card(kind, name_of(view.season_card, card), effect, rendered(card.flavour))


def hand(voice: Voice, player: str) -> list[Card]:
    """As much of the player's secret cards as the view holds."""
    view, pack, holder = voice.view, voice.pack, voice.view.players[player]
    cards = []
    if goal := pack.objectives.get(holder.objective):
        so_far = series(measured(measure(view, player, what), what) for what in goal.needs)
        task = paragraph(text.objective_text(goal), dealt.SO_FAR(progress=so_far))
        cards.append(
            Card(dealt.OBJECTIVE(), name_of(holder.objective, goal), task, rendered(goal.flavour))
        )
    for name in holder.quests:
        quest, kind = pack.quests[name], dealt.QUEST()
        cards.append(
            Card(kind, name_of(name, quest), text.quest_text(quest), rendered(quest.flavour))
        )
    for name in dict.fromkeys(holder.tactics):
        tactic, kind = pack.tactics[name], dealt.TACTICS(holder.tactics.count(name))
        cards.append(
            Card(kind, name_of(name, tactic), text.tactic_text(tactic), rendered(tactic.flavour))
        )
    for bearer, hero in view.company(player).items():
        for name in hero.shown + hero.rewards:
            reward, kind = pack.rewards[name], dealt.REWARD(hero=voice.hero(bearer))
            cards.append(
                Card(kind, name_of(name, reward), text.power_text(reward), rendered(reward.flavour))
            )
    if other := pack.heroes.get(holder.other_hero):
        figures = {what: getattr(other, what) for what in (*ATTRIBUTES, "health")}
        about = paragraph(dealt.HERO_FIGURES(**figures), text.power_text(other))
        cards.append(
            Card(dealt.OTHER_HERO(), voice.hero(holder.other_hero), about, rendered(other.flavour))
        )
    return cards


def heroes(voice: Voice) -> Grid:
    view, rows = voice.view, []
    for name, hero in view.heroes.items():
        card = view.pack.heroes[name]
        rewards = [voice.card(reward, "rewards") for reward in hero.shown + hero.rewards]
        if unseen := hero.burden - len(rewards):
            rewards.append(tables.UNKNOWN_REWARDS(number=unseen))
        rows.append(
            [
                voice.hero(name),
                hero.owner,
                tables.ROUTED_IN(area=hero.area) if hero.routed else hero.area,
                *(str(attribute(view, name, which)) for which in ATTRIBUTES),
                tables.HEALTH(left=card.health - hero.damage, full=card.health),
                commas(rewards),
                text.power_text(card),
            ]
        )
    return Grid(("hero", "serves", "in", *ATTRIBUTES, "health", "rewards", "ability"), rows)


def titles(view: View) -> Grid:
    holders = {title: name for name, player in view.players.items() for title in player.titles}
    rows = [
        [
            name_of(name, card),
            holders.get(name, ""),
            str(price(view, name)),
            text.title_text(card.effects),
        ]
        for name, card in view.pack.titles.items()
    ]
    return Grid(("title", "held-by", "price", "power"), rows)


def open_cards(voice: Voice) -> Grid:
    """The cards that anyone may read: used rewards, met objectives, and the discards."""
    view, pack = voice.view, voice.pack
    rewards = [reward for hero in view.heroes.values() for reward in hero.shown]
    rows = [
        [voice.card(name, "rewards"), tables.REWARD(), text.power_text(pack.rewards[name])]
        for name in dict.fromkeys(rewards + view.discards.rewards)
    ]
    for holder, player in view.players.items():
        if goal := pack.objectives.get(player.fulfilled):
            met = tables.MET_OBJECTIVE(player=holder)
            rows.append([name_of(player.fulfilled, goal), met, text.objective_text(goal)])
    for name, copies in sorted(Counter(view.discards.tactics).items()):
        card = pack.tactics[name]
        gone = tables.SPENT_TACTIC(gone=copies, copies=card.copies)
        rows.append([name_of(name, card), gone, text.tactic_text(card)])
    for name in view.discards.seasons[-4:]:
        past = pack.seasons[name]
        kind = tables.PAST_EVENT(season=term("season", past.season))
        rows.append([name_of(name, past), kind, text.season_text(past)])
    return Grid(("card", "kind", "text"), rows)


def letters(voice: Voice) -> list[Letter]:
    found = []
    for message in facts(voice.view.events, realm.Message):
        to = series(dealt.EVERYONE() if name == "all" else voice.whom(name) for name in message.to)
        heading = dealt.MESSAGE(sender=voice.whom(message.player), readers=to)
        found.append(Letter(heading, message.text.split("\n")))
    return found

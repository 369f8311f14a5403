"""The heroes, cards and messages of a view, ready to be laid out."""

from collections import Counter
from typing import NamedTuple

from pbem.pack.terms import ATTRIBUTES
from pbem.reading.spelling import series
from pbem.reports.grid import Grid
from pbem.rules.economy import price
from pbem.rules.events import facts, realm
from pbem.rules.heroes import attribute
from pbem.rules.measures import affected_by, measure
from pbem.text import card_text as text
from pbem.text.voice import Voice
from pbem.text.words import count, name_of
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
    if not (card := view.pack.seasons.get(view.season_card)):
        return None
    effect = text.season_text(card)
    if card.most or card.fewest:
        effect += f" That is {series(map(voice.who, affected_by(view, card)))}."
    return Card(f"This {view.season}", name_of(view.season_card, card), effect, card.flavour)


def hand(voice: Voice, player: str) -> list[Card]:
    """As much of the player's secret cards as the view holds."""
    view, pack, holder = voice.view, voice.pack, voice.view.players[player]
    cards = []
    if goal := pack.objectives.get(holder.objective):
        so_far = series(text.measured(measure(view, player, what), what) for what in goal.needs)
        task = f"{text.objective_text(goal)} So far: {so_far}."
        cards.append(Card("Objective", name_of(holder.objective, goal), task, goal.flavour))
    for name in holder.quests:
        quest = pack.quests[name]
        cards.append(Card("Quest", name_of(name, quest), text.quest_text(quest), quest.flavour))
    for name in dict.fromkeys(holder.tactics):
        tactic, copies = pack.tactics[name], holder.tactics.count(name)
        kind = "Tactics card" if copies == 1 else count(copies, "tactics card")
        cards.append(Card(kind, name_of(name, tactic), text.tactic_text(tactic), tactic.flavour))
    for bearer, hero in view.company(player).items():
        for name in hero.shown + hero.rewards:
            reward, kind = pack.rewards[name], f"{voice.hero(bearer)}'s reward"
            cards.append(Card(kind, name_of(name, reward), text.power_text(reward), reward.flavour))
    if other := pack.heroes.get(holder.other_hero):
        figures = ", ".join(f"{what} {getattr(other, what)}" for what in (*ATTRIBUTES, "health"))
        about = f"{figures.capitalize()}. {text.power_text(other)}".strip()
        cards.append(
            Card(
                "The hero you may take instead", voice.hero(holder.other_hero), about, other.flavour
            )
        )
    return cards


def heroes(voice: Voice) -> Grid:
    view, rows = voice.view, []
    for name, hero in view.heroes.items():
        card = view.pack.heroes[name]
        rewards = [voice.card(reward, "rewards") for reward in hero.shown + hero.rewards]
        if unseen := hero.burden - len(rewards):
            rewards.append(f"{unseen} unknown")
        rows.append(
            [
                voice.hero(name),
                hero.owner,
                hero.area + " (routed)" * hero.routed,
                *(str(attribute(view, name, which)) for which in ATTRIBUTES),
                f"{card.health - hero.damage} of {card.health}",
                ", ".join(rewards),
                text.power_text(card),
            ]
        )
    return Grid(
        ["Hero", "Serves", "In", *map(str.title, ATTRIBUTES), "Health", "Rewards", "Ability"], rows
    )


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
    return Grid(["Title", "Held by", "Price", "Power"], rows)


def open_cards(voice: Voice) -> Grid:
    """The cards that anyone may read: used rewards, met objectives, and the discards."""
    view, pack = voice.view, voice.pack
    rewards = [reward for hero in view.heroes.values() for reward in hero.shown]
    rows = [
        [voice.card(name, "rewards"), "reward", text.power_text(pack.rewards[name])]
        for name in dict.fromkeys(rewards + view.discards.rewards)
    ]
    for holder, player in view.players.items():
        if goal := pack.objectives.get(player.fulfilled):
            met = f"objective, met by {holder}"
            rows.append([name_of(player.fulfilled, goal), met, text.objective_text(goal)])
    for name, copies in sorted(Counter(view.discards.tactics).items()):
        card = pack.tactics[name]
        gone = f"tactics, {copies} of {card.copies} discarded"
        rows.append([name_of(name, card), gone, text.tactic_text(card)])
    for name in view.discards.seasons[-4:]:
        past = pack.seasons[name]
        rows.append([name_of(name, past), f"last {past.season}'s event", text.season_text(past)])
    return Grid(["Card", "Kind", "Text"], rows)


def letters(voice: Voice) -> list[Letter]:
    found = []
    for message in facts(voice.view.events, realm.Message):
        to = series("everyone" if name == "all" else voice.who(name) for name in message.to)
        found.append(Letter(f"From {voice.who(message.player)} to {to}", message.text.split("\n")))
    return found

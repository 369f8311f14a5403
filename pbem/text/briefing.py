"""The briefing's words for the rune race."""

from collections.abc import Sequence
from typing import Literal

from pbem.rules.events import AnyFact, Fact, cards, heroes, realm
from pbem.text.catalogue import Phrase, Plural, counted, say
from pbem.text.grammar import any_of, cited, paragraph, series
from pbem.text.voice import Voice
from pbem.text.words import units

How = Literal["battle", "march", "hunger", ""]
Source = Literal["bid", "event", "trade", "objective", "shard"]

MORE = Plural(
    "There is {number} more point in the full report.",
    "There are {number} more points in the full report.",
)
LAST_TURN = Phrase("This is the last turn: most real runes wins, then most influence.")
AMENDED_AWAY = Phrase("You lost your real rune in {area}, by the moderator's correction.")
AMENDED_IN = Phrase("You now hold a real rune in {area}, by the moderator's correction.")
RIVAL_TOOK = Phrase("{player} took the real rune in {area}.")


def rune_gained(voice: Voice, source: Fact | None, area: str, is_held: bool) -> str:
    if not area:
        place = say("There was no place for it, so it is lost.")
    elif is_held:
        place = say("It is hidden in {area}.", area=area)
    else:
        place = say("It is hidden in {area}, outside your realm.", area=area)
    return paragraph(_gained_by(voice, source), place)


def _gained_by(voice: Voice, source: AnyFact) -> str:
    match source:
        case cards.ObjectiveMet():
            return say("You gained a real rune by meeting your objective.")
        case heroes.RewardsTraded():
            return say("You gained a real rune by trading rewards.")
        case cards.EventBegan(card):
            name = voice.card(card, "seasons")
        case cards.TacticPlayed(card=card):
            name = voice.card(card, "tactics")
        case heroes.QuestDone(quest=quest):
            name = voice.card(quest, "quests")
        case heroes.PowerUsed(hero=hero, reward=reward):
            name = voice.card(reward, "rewards") if reward else voice.hero(hero)
        case _:
            return say("You gained a real rune.")
    return say("You gained a real rune from {card}.", card=name)


def rune_taken(fact: realm.ControlChanged, how: How) -> str:
    slots = {"area": fact.area, "player": fact.before}
    if how == "battle":
        if fact.before:
            return say("You took the real rune in {area} from {player}, in battle.", **slots)
        return say("You took the real rune in {area}, in battle.", **slots)
    if fact.before:
        return say("The real rune in {area} is yours again, since {player} has left.", **slots)
    return say("You took the real rune in {area}, by moving in.", **slots)


def rune_lost(fact: realm.ControlChanged, how: How) -> str:
    slots = {"area": fact.area, "player": fact.owner}
    if how == "battle":
        if fact.owner:
            return say("You lost your real rune in {area} to {player}, in battle.", **slots)
        return say("You lost your real rune in {area} in battle. Nobody holds it now.", **slots)
    if how == "hunger":
        return say("You lost your real rune in {area}: hunger left nobody to hold it.", **slots)
    if how == "march":
        return say("You lost your real rune in {area}: your units marched away from it.", **slots)
    return say("You lost your real rune in {area}: nobody was left to hold it.", **slots)


def runes_held(areas: Sequence[str], goal: int) -> str:
    if not areas:
        return say("You hold no real rune. It takes {goal} to win.", goal=goal)
    return counted(
        "You hold {number} real rune, in {areas}. It takes {goal} to win.",
        "You hold {number} real runes, in {areas}. It takes {goal} to win.",
        len(areas),
        areas=series(areas),
        goal=goal,
    )


def rune_outside(area: str, guard: int) -> str:
    outside = say(
        "A real rune lies in {area}, outside your realm: it counts for nobody.", area=area
    )
    return paragraph(outside, _guarded(guard))


def rune_to_fall(area: str, guard: int) -> str:
    falling = say("A real rune will fall in {area} this season, before any march.", area=area)
    return paragraph(falling, _guarded(guard))


def _guarded(guard: int) -> str:
    return say("It has a wild guard of {units}.", units=units(guard)) if guard else ""


def rival_holds(player: str, fewest: int, most: int) -> str:
    if fewest == most:
        return counted(
            "{player} holds {number} real rune.",
            "{player} holds {number} real runes.",
            most,
            player=player,
        )
    slots = {"player": player, "fewest": fewest, "most": most}
    return say("{player} holds {fewest} to {most} real runes.", **slots)


def ways(voice: Voice, prizes: Sequence[str], windfalls: Sequence[tuple[Source, str]]) -> str:
    """Empty if they need nothing more."""
    found = [_way(voice, *windfall) for windfall in windfalls]
    if prizes:
        found.append(say("taking {areas}", areas=series(prizes, "or")))
    return any_of(found)


def _way(voice: Voice, source: Source, name: str) -> str:
    match source:
        case "bid":
            return say("the bid for {card}", card=voice.card(name, "seasons"))
        case "event":
            return cited(voice.card(name, "seasons"))
        case "trade":
            return say("trading rewards as {title}", title=voice.card(name, "titles"))
        case "objective":
            return say("their objective")
        case "shard":
            return say("a hero's reward")


def alarm(player: str, held: str, ways: str) -> str:
    danger = say("Danger: {player} may win this season.", player=player)
    return paragraph(danger, held, say("More could come from {ways}.", ways=ways) if ways else "")


def long_shot(held: str, ways: str, is_near: bool) -> str:
    if is_near:
        held = paragraph(held, say("That may be one short of a win."))
    if not ways:
        return held
    return paragraph(
        held, say("A win now is unlikely, but more could come from {ways}.", ways=ways)
    )

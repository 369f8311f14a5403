"""The headlines that are shorter than the story's sentence, or that sum up several facts."""

from pbem.rules.events import cards, realm, war
from pbem.rules.events.realm import Counts
from pbem.text.catalogue import counted, say
from pbem.text.grammar import series
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import army, card_name, cost, units


def battle(began: war.BattleBegan, winner: str, voice: Voice) -> str:
    who, place = voice.who(winner), voice.place(began.area)
    if winner == began.attacker:
        whom = voice.whom(began.defender)
        return say("{Who} beat {whom} in {place}.", who=who, whom=whom, place=place)
    whom = voice.whom(began.attacker)
    return say("{Who} held {place} against {whom}.", who=who, whom=whom, place=place)


def parley(fact: war.Parleyed) -> str:
    """The reader's own, which did not fail."""
    if fact.best == "gold":
        return say("In {area}, {units} joined you.", area=fact.area, units=army(fact.units))
    return say("In {area}, {units} left.", area=fact.area, units=army(fact.units))


def runes(player: str, number: int, voice: Voice) -> str:
    who = voice.who(player)
    return counted("{Who} gained a rune.", "{Who} gained {number} runes.", number, who=who)


def bidding(fact: cards.BidsShown, voice: Voice) -> str:
    who, bid = voice.who(fact.winner), fact.bids[fact.winner]
    return say("{Who} won the bidding, with {bid}.", who=who, bid=bid)


def order_card(fact: realm.CardBegan, voice: Voice) -> str:
    return say("{Who} played {card}.", who=voice.who(fact.player), card=card_name(fact.card))


def blame(fact: cards.TacticPlayed, voice: Voice) -> str:
    """It follows what a rival's card did to the reader."""
    card = voice.card(fact.card, "tactics")
    return say("That was {player}'s {card}.", player=fact.player, card=card)


def units_fallen(number: int) -> str:
    return say("You lost {units} in the fight.", units=units(number))


def harvest_cut(dial: str, before: int, after: int) -> str:
    slots = {"resource": term("resource", dial), "before": before, "after": after}
    return say("Harvest cut your {resource} dial from {before} to {after}.", **slots)


def dial_now(level: int) -> str:
    return say("It now stands at {level}.", level=level)


def dials_now(dials: Counts) -> str:
    return say("Your dials now stand at {dials}.", dials=cost(dials))


def hero_beaten(hero: str, area: str) -> str:
    return say("Your hero {hero} was beaten in a duel in {area}.", hero=hero, area=area)


def areas_lost(areas: list[str]) -> str:
    return say("You lost {areas}.", areas=series(areas))


def areas_taken(areas: list[str]) -> str:
    return say("You took {areas}.", areas=series(areas))


def units_starved(starved: Counts) -> str:
    return say("You lost {units} to hunger.", units=army(starved))


def units_gained(number: int) -> str:
    return say("You gained {units}.", units=units(number))

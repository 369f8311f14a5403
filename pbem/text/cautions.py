"""The wording of a report's "Before you decide"."""

from collections.abc import Mapping, Sequence

from pbem.text.catalogue import Phrase, Term, counted, say
from pbem.text.grammar import paragraph, series
from pbem.text.terms import term
from pbem.text.words import units

ALL_SUPREME = Phrase("Every card has supremacy. Once you play one, only higher cards will.")
HARVEST_WOULD_FEED = Phrase("Harvest would feed {food}.")

_TOKENS = Term("a player's rune tokens", "{player} {number}")
_THREAT = Term("a rival's army", "{player} with {units}")
_LOSS = Term("units that starve", "{number} in {area}")


def last_turn(tokens: Mapping[str, int]) -> str:
    return say(
        "This is the last turn: most real runes wins, then most influence. Tokens: {tokens}.",
        tokens=series(_TOKENS(player=player, number=number) for player, number in tokens.items()),
    )


def near_victory(rival: str, tokens: int) -> str:
    return counted(
        "{player} holds {number} rune token that may be real: a win may be near.",
        "{player} holds {number} rune tokens that may be real: a win may be near.",
        tokens,
        player=rival,
    )


def rune_in_reach(area: str, threats: Mapping[str, int], guard: int, is_walled: bool) -> str:
    """`threats` is how many units each rival can bring."""
    foes = series(_THREAT(player=rival, units=units(size)) for rival, size in threats.items())
    danger = say("Your rune in {area} can be reached by {foes}.", area=area, foes=foes)
    if is_walled:
        defence = say("You have {units} and a stronghold there.", units=units(guard))
    else:
        defence = say("You have {units} there.", units=units(guard))
    return paragraph(danger, defence)


def hunger(food: int, losses: Mapping[str, int], is_winter: bool) -> str:
    listed = series(_LOSS(number=number, area=area) for area, number in losses.items())
    if is_winter:
        return say(
            "Winter feeds {food} to an area, so units will starve before your card is played: "
            "{losses}.",
            food=food,
            losses=listed,
        )
    return say(
        "Winter feeds {food} to an area, so units will starve as things stand: {losses}.",
        food=food,
        losses=listed,
    )


def still_supreme(cards: Sequence[str]) -> str:
    if not cards:
        return say("No card can gain from supremacy until spring.")
    return counted(
        "{cards} still has supremacy.",
        "{cards} still have supremacy.",
        len(cards),
        cards=series(term("order card", card) for card in cards),
    )

"""The briefing's warnings."""

from collections.abc import Mapping, Sequence

from pbem.text.catalogue import Phrase, Term, counted, say
from pbem.text.grammar import cited, series, tally
from pbem.text.terms import term
from pbem.text.words import units

ALL_SUPREME = Phrase("Every card has supremacy. Once you play one, only higher cards will.")
AFTER_THE_EVENT = Phrase("That allows for the event, which by default cuts your food to {food}.")
HARVEST_WOULD_FEED = Phrase("Harvest would feed {food}.")

_STAKES = {
    "rune": Phrase("your rune in {area}"),
    "city": Phrase("your city in {area}"),
    "army": Phrase("your army in {area}"),
}
_THREAT = Term("a rival's army", "{player} with {units}")
_LOSS = Term("units that starve", "{number} in {area}")


def in_reach(stake: str, area: str, threats: Mapping[str, int], is_likely: bool) -> str:
    """`threats` is how many units each rival can bring."""
    foes = series(_THREAT(player=rival, units=units(size)) for rival, size in threats.items())
    slots = {"stake": _STAKES[stake](area=area), "foes": foes}
    if is_likely:
        return say("{Stake} can be reached by {foes}, with good odds.", **slots)
    return say("{Stake} can be reached by {foes}, at poor odds.", **slots)


def will_be_left(stake: str, area: str) -> str:
    return say(
        "{Stake} will be lost before your card is played, for want of a unit to hold it.",
        stake=_STAKES[stake](area=area),
    )


def guarded_by(guard: int, stronghold: str) -> str:
    if stronghold == "damaged":
        return say("You will have {units} and a damaged stronghold there.", units=units(guard))
    if stronghold:
        return say("You will have {units} and a stronghold there.", units=units(guard))
    if not guard:
        return say("No unit of yours will stand there.")
    return say("You will have {units} there.", units=units(guard))


def hunger(food: int, losses: Mapping[str, int], is_winter: bool) -> str:
    listed = _losses(losses)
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


def hunger_next(food: int, losses: Mapping[str, int]) -> str:
    return say(
        "Winter is next, and feeds {food} to an area. "
        "These orders leave units to starve: {losses}.",
        food=food,
        losses=_losses(losses),
    )


def _losses(losses: Mapping[str, int]) -> str:
    return tally(_LOSS(number=number, area=area) for area, number in losses.items())


def still_supreme(cards: Sequence[str]) -> str:
    if not cards:
        return say("No card can gain from supremacy until spring.")
    return counted(
        "{cards} still has supremacy.",
        "{cards} still have supremacy.",
        len(cards),
        cards=series(cited(term("order card", card)) for card in cards),
    )

"""Noun phrases that several sentences of the story and the forecast share."""

from collections.abc import Iterable, Mapping

from pbem.pack.terms import ATTRIBUTES
from pbem.rules.events.realm import Counts
from pbem.text.catalogue import Term, say
from pbem.text.grammar import noted, series, tally
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, army

_SCORE = Term("a player's bid, or count of runes", "{who} {number}")


def fate_cards(cards: Iterable[int], voice: Voice) -> str:
    """Each card's number, with its destiny."""
    return series(noted(str(card), term("destiny", voice.pack.destinies[card])) for card in cards)


def scores(numbers: Counts, voice: Voice) -> str:
    return tally(_SCORE(who=voice.who(player), number=n) for player, n in numbers.items())


def parties_in(parties: Mapping[str, Counts]) -> list[str]:
    return [say("{units} in {area}", units=army(p), area=area) for area, p in parties.items()]


def training(points: Counts) -> str:
    return series(amount(points[a], "attribute", a) for a in ATTRIBUTES if a in points)

"""The titles of the story's chapters."""

from pbem.pack.terms import SEASONS
from pbem.rules.events.realm import CardBegan
from pbem.text.catalogue import Phrase, Term, capital, say
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import card_name, turn_name

NOTHING_CAME_OF_IT = Phrase("Nothing came of it.")

_TITLES = {
    "setup": Term("chapter's title", "The set-up"),
    "orders": Term("chapter's title", "Before the season"),
    "reveal": Term("chapter's title", "Reveal"),
    "end": Term("chapter's title", "The end of the game"),
}
_NOT_PLAYED = Term("chapter's title", "Not played")


def card_title(began: CardBegan, voice: Voice) -> str:
    slots = {"who": voice.who(began.player), "card": card_name(began.card)}
    if began.supremacy:
        return say("{Who} played {card}, with supremacy", **slots)
    return say("{Who} played {card}", **slots)


def cause_title(cause: str, voice: Voice) -> str:
    """For a chapter that no card began. A cause with no title is a player's order card."""
    if cause == "new-year":
        return say("Now it is the {turn}", turn=turn_name(voice.view.turn))
    if cause in SEASONS:
        return capital(term("season", cause))
    return _TITLES.get(cause, _NOT_PLAYED)()

"""How a forecast says what a step rests on."""

from typing import Literal, NamedTuple

from pbem.text.catalogue import Phrase
from pbem.text.grammar import series
from pbem.text.terms import term
from pbem.text.voice import Voice

Outcome = Literal[
    "", "bid-won", "bid-lost", "battle-won", "battle-lost", "parley-succeeded", "parley-failed",
    "quest-done", "quest-failed", "duel-won", "duel-lost", "revealed", "revealed-another",
]  # fmt: skip


class Premise(NamedTuple):
    """How the bid, a rival's reveal, or the contest of a march or a hero went on one branch."""

    outcome: Outcome = ""
    march: int = 0
    hero: str = ""
    rival: str = ""
    cards: tuple[str, ...] = ()
    """The rival reveals one of these."""


_SUPPOSING: dict[Outcome, Phrase] = {
    "": Phrase("Depending on chance: {step}"),
    "bid-won": Phrase("If you win the bid: {step}"),
    "bid-lost": Phrase("If a rival wins the bid: {step}"),
    "battle-won": Phrase("If march {march} wins its battle: {step}"),
    "battle-lost": Phrase("If march {march} loses its battle: {step}"),
    "parley-succeeded": Phrase("If the parley of march {march} succeeds: {step}"),
    "parley-failed": Phrase("If the parley of march {march} fails: {step}"),
    "quest-done": Phrase("If {hero} completes the quest: {step}"),
    "quest-failed": Phrase("If {hero} fails the quest: {step}"),
    "duel-won": Phrase("If {hero} wins the duel: {step}"),
    "duel-lost": Phrase("If {hero} loses the duel: {step}"),
    "revealed": Phrase("If {rival} reveals {cards}: {step}"),
    "revealed-another": Phrase("If {rival} reveals any other card: {step}"),
}


def supposing(premise: Premise, step: str, voice: Voice) -> str:
    """`step` is a whole sentence."""
    hero = voice.hero(premise.hero) if premise.hero else ""
    rival = voice.shown(premise.rival) if premise.rival else ""
    cards = series((term("order card", card) for card in premise.cards), "or")
    return _SUPPOSING[premise.outcome](
        march=premise.march, hero=hero, rival=rival, cards=cards, step=step
    )

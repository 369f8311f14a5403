"""What a season says when it stops to ask."""

from collections.abc import Sequence

from pbem.rules.questions import Question
from pbem.text import setup
from pbem.text.catalogue import Phrase, Term, say
from pbem.text.grammar import paragraph, percentage, series
from pbem.text.voice import Voice
from pbem.text.words import army, card_name

_OCCASIONS = {
    "setup": Term("when a season stops", "in the set-up"),
    "card": Term("when a season stops", "before the cards, after a bid, a quest or a duel"),
    "turn": Term("when a season stops", "as my card comes up, after units have moved"),
    "rune": Term("when a season stops", "on gaining a rune"),
    "battle": Term("when a season stops", "before a defence or a retreat"),
    "all": Term("when a season stops", "at any time"),
}
SO_FAR = Phrase("{Season}, so far")
_SILENCE = Phrase(
    "You may send your orders unchanged. They also stay as they are if a deadline passes."
)
AS_THEY_STAND = Phrase("These are your orders as they stand. Change them or not, and send them.")
PREFERENCES = Phrase("To make a choice, take the # from the heading and from its line.")
HOW_TO_WAIVE = Phrase("not to be asked this again")
KEEP = Phrase("Keep my orders")
KEEP_NOTE = Phrase("Nothing changes, and the season goes on.")
RESTARTED = Phrase(
    "The season had begun, and now starts again. Its first orders stand, and the answers to its "
    "questions are set aside."
)
YOUR_ANSWER = Phrase("Your answer")


def occasion(kind: str) -> str:
    return _OCCASIONS[kind]()


def silence(question: Question) -> str:
    return setup.SILENCE() if question.step else _SILENCE()


def due(question: Question, turn: int) -> str:
    if question.step:
        return setup.due(question)
    return say("question {number} of turn {turn}", number=question.number, turn=turn)


def subject(question: Question, turn: int) -> str:
    return say("Turn {turn}: question {number} is for you", number=question.number, turn=turn)


def put(question: Question, voice: Voice) -> str:
    """To one who is asked."""
    if question.step:
        return setup.put(question)
    if question.kind == "card":
        return say("The cards are about to be revealed. You may change yours, and its orders.")
    if question.kind == "turn":
        return say(
            "It is your turn to play {card}, and units have moved. You may change its orders and "
            "your tactics, but not the card.",
            card=card_name(voice.view.me.played[-1]),
        )
    if question.kind == "rune":
        return say("You gain a rune. You may discard decoys, and say where the two tokens go.")
    units, place = army(question.units), voice.place(question.area)
    if question.attacker:
        return say(
            "{attacker} attacks {place} with {units}. You may change your battle cards, and who "
            "takes the blows.",
            attacker=question.attacker,
            place=place,
            units=units,
        )
    return say(
        "You must retreat from {place} with {units}. You may go to {refuges}.",
        place=place,
        units=units,
        refuges=series(map(voice.place, question.refuges), "or"),
    )


def told(question: Question, voice: Voice) -> str:
    """To anyone else. It does not say who has waived the question."""
    if question.step:
        return setup.told(question, voice)
    if question.kind == "card":
        return say("The season has stopped before the cards are revealed.")
    whom = voice.whom(question.players[0])
    if question.kind == "turn":
        return say("The season has stopped as the next card comes up, for {whom}.", whom=whom)
    if question.kind == "rune":
        return say("The season has stopped as a rune is gained, by {whom}.", whom=whom)
    place = voice.place(question.area)
    if question.attacker:
        return say(
            "The season has stopped as {attacker} attacks {place} with {units}.",
            attacker=question.attacker,
            place=place,
            units=army(question.units),
        )
    return say("The season has stopped before a retreat from {place}.", place=place)


def cards_revealed(cards: Sequence[tuple[str, str]], voice: Voice) -> str:
    shown = (say("{card} for {whom}", card=card_name(c), whom=voice.whom(p)) for p, c in cards)
    return say("The cards are {cards}.", cards=series(shown))


def defence(place: str, percent: float, cards: Sequence[str]) -> str:
    played = say("You play {cards}.", cards=series(cards)) if cards else say("You play no card.")
    odds = say(
        "If the attacker plays no card, you hold {place} in {chance} of battles.",
        place=place,
        chance=percentage(percent),
    )
    return paragraph(played, odds)


def retreating(units: str, place: str) -> str:
    return say("You retreat to {place} with {units}.", units=units, place=place)


def perishing(units: str) -> str:
    return say("You lose {units} on the way.", units=units)


def discarding(place: str) -> str:
    return say("You discard the decoy in {place}.", place=place)


def hiding(real: Sequence[str], places: Sequence[str]) -> str:
    if len(real) != 1:
        return say(
            "You hide the tokens in {places}, and chance says which is real.", places=series(places)
        )
    decoys = [place for place in places if place not in real]
    return paragraph(
        say("You hide the real rune in {place}.", place=real[0]),
        *(say("You hide the decoy in {place}.", place=place) for place in decoys),
    )

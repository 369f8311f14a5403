"""The builder's wording for the set-up, the season's card, heroes, hunger and tactics."""

from pbem.text.catalogue import Phrase, Plural, Term, counted
from pbem.text.grammar import percentage
from pbem.text.terms import term

SETUP = Phrase("Remake your set-up")
STAYS_IN = Phrase("{area}, as it is")
STRONGHOLD = Phrase("Your stronghold")
DECOY = Phrase("Your decoy")
HERO = Phrase("Your hero")
HERO_STARTS = Phrase("Your hero starts in")
UNITS = Phrase("Your units")
UNITS_HINT = Phrase(
    "Take a unit away from one area, and you can add it to another. "
    "The map still shows the set-up that you were dealt."
)
PUT_IN = Term("heading: where units start", "In {place}")
UNPLACED = Phrase("{unit}: {number} still to place. The default places what you leave.")

BID = Phrase("Your bid")
BID_HINT = Phrase("Every bid is spent (Y10).")
TIE = Phrase("Give a tie to")
CHOICE = Phrase("Your choice")

WHERE = Term("label: the area at which a card is aimed", "Where")
OR_BY_DEFAULT = Phrase("If you pick none, the game picks for you.")
AGAINST = Term("label: the rival at whom a card is aimed", "Against")
WHICH_DIAL = Phrase("Which dial")
WHICH_HERO = Phrase("Which hero")

HERO_FALLBACK = Phrase("Fallback for {hero}")
HERO_FALLBACK_HINT = Phrase("It is followed if the order above cannot be, or its conditions fail.")
HERO_IN = Term("heading: a hero, and where they are", "{hero}, in {area}")
TASK = Phrase("This summer")
GOAL = Term("label: where a hero goes", "To")
LESSON = Term("label: the attributes that a hero trains", "In what")
THE_LOWEST = Term("beside Default: the attribute that a hero trains", "the lowest")
THEN = Term("label: what a hero does on arriving", "Then")
TRY_QUEST = Phrase("Try {quest}")
DUEL = Phrase("Duel {hero}")
DUEL_ANYONE = Phrase("Duel any rival who has come")
NOBODY_TO_DUEL = Phrase("No rival hero is there now, so there may be no duel.")
DUEL_ODDS = Phrase("The receipt gives the odds of the duel.")

AUTUMN = Term("heading", "Autumn")
AUTUMN_GAIN = Term("label: what to gain in autumn", "Take")
EVERY_AUTUMN = Phrase("Your choice holds for later autumns too.")

HUNGER = Phrase("Who starves first")
HUNGER_HINT = Phrase("If you name too few, your standing orders or the default pick the rest.")
UNLESS_NAMED = Phrase("If you name nobody: {units}.")
LOSES = Plural("{place} loses {number}", "{place} loses {number}")

TACTIC = Phrase("Tactics: {card}")
COPY = Phrase("Tactics: {card} ({number} of {held})")
MAY_BE_DISCARDED = Phrase(
    "The season's card makes you discard first, so you may not have it to play."
)
KEEP_IT = Term("option: do not play a tactics card", "Keep it")
PLAY_IT = Term("option: play a tactics card", "Play it")
ONLY_WHEN = Term("label: the occasions on which to play a card", "Only")
ONLY_AGAINST = Phrase("Only against")
ONLY_AT = Phrase("Only in a battle at")
WILD = Term("option: against the wild units", "wild")
OCCASIONS = {
    "attacking": Phrase("When I attack"),
    "defending": Phrase("When I defend"),
    "stronghold-attacked": Phrase("When a stronghold of mine is attacked"),
    "outnumbered": Phrase("When I am outnumbered"),
}


def quest_odds(attribute: str, cards: int, percent: float) -> str:
    return counted(
        "A test of {attribute} with {number} card: it succeeds {chance} of the time.",
        "A test of {attribute} with {number} cards: it succeeds {chance} of the time.",
        cards,
        attribute=term("attribute", attribute),
        chance=percentage(round(percent)),
    )

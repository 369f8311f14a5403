"""The builder's wording for the set-up, the season's card, heroes, hunger and tactics."""

from pbem.text.catalogue import Phrase, Plural, Term

SETUP = Phrase("Remake your set-up")
AS_IT_IS = Phrase("As it is")
STRONGHOLD = Phrase("Your stronghold")
DECOY = Phrase("Your decoy")
HERO = Phrase("Your hero")
HERO_STARTS = Phrase("Your hero starts in")
PUT_IN = Phrase("Put in {place}")

BID = Phrase("Your bid")
BID_HINT = Phrase("Every bid is spent (Y10).")
TIE = Phrase("Give a tie to")
CHOICE = Phrase("Your choice")

WHERE = Term("label: the area at which a card is aimed", "Where")
AGAINST = Term("label: the rival at whom a card is aimed", "Against")
WHICH_DIAL = Phrase("Which dial")
WHICH_HERO = Phrase("Which hero")

HERO_IN = Term("heading: a hero, and where they are", "{hero}, in {area}")
TASK = Phrase("This summer")
GOAL = Term("label: where a hero goes", "To")
LESSON = Term("label: the attributes that a hero trains", "In what")
THEN = Term("label: what a hero does on arriving", "Then")
TRY_QUEST = Phrase("Try {quest}")
DUEL = Phrase("Duel {hero}")
ONLY_WITH = Term("beside an area's code", "only with {cards}")

HUNGER = Phrase("Who starves first")
LOSES = Plural("{place} loses {number}", "{place} loses {number}")

TACTIC = Phrase("Tactics: {card}")
KEEP_IT = Term("option: do not play a tactics card", "Keep it")
PLAY_IT = Term("option: play a tactics card", "Play it")
ONLY_WHEN = Term("label: the occasions on which to play a card", "Only")
ONLY_AGAINST = Phrase("Only against")
WILD = Term("option: against the wild units", "wild")
OCCASIONS = {
    "attacking": Phrase("When I attack"),
    "defending": Phrase("When I defend"),
    "stronghold-attacked": Phrase("When a stronghold of mine is attacked"),
    "outnumbered": Phrase("When I am outnumbered"),
}

"""The builder's wording for marches and steps."""

from pbem.text.catalogue import Phrase, Term

STEP = Term("heading: a move with Strategize", "Step")
ADD_STEP = Phrase("Add a step")
STEP_WHERE = Phrase("Into which area?")
MARCH = Term("heading: an army's move", "March")
ADD_MARCH = Phrase("Add a march")
MARCH_WHERE = Phrase("On which area?")
ADD_FALLBACK = Phrase("Add a fallback")
FALLBACK = Term("heading: the march to try if the one above does not happen", "Or else")

YOURS = Term("beside an area's code", "yours")
WILD = Term("beside an area's code", "wild")
EMPTY = Term("beside an area's code", "empty")
HAS_ROOM = Phrase("{place} has room for {units}.")
HAS_GUARDS = Phrase("{place} has {guards}.")
HAS_NO_GUARD = Phrase("{place} has no standing unit.")
A_STRONGHOLD = Phrase("a stronghold")
REACHED_WITH = Phrase("You can get there only with {cards}.")
REACHED_IF_CLEARED = Phrase("You can get there if your first march clears the way.")

FROM = Term("heading: where marching units start", "From {place}")
FROM_UNWALLED = Phrase("From {place}, held only by its units")
ALL_GO_WITH = Phrase("They can all go only with {cards}.")
ALL_GO_IF_CLEARED = Phrase("They can all go if your first march clears the way.")
HEROES = Phrase("Heroes")
OTHER_HERO = Phrase("{hero}, if taken instead")
NOBODY_GOES = Phrase("Say who goes.")

PARLEY = Phrase("Influence to parley with")
PARLEY_HINT = Phrase("Each point draws a card. With none, you fight.")
CHANGED_HANDS = Phrase("If it has changed hands")
GO_ON = Term("option: march all the same", "Go on")
STAY_HOME = Phrase("Stay home")
RETREAT = Phrase("If beaten, retreat to")

CONDITIONS = Phrase("March only if...")
ODDS = Phrase("The odds are at least")
ANY_ODDS = Term("option: whatever the odds", "Any")
PERCENT = Term("a percentage", "{number}%")
ENEMIES = Phrase("Enemies at most")
ARRIVING = Phrase("Arriving at least")

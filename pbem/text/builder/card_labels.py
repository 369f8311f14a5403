"""The builder's wording for the order cards that do not march."""

from pbem.text.catalogue import Phrase, Term

SUPREMACY_WITH = Phrase("It has supremacy only with {cards}.")
BUILD = Phrase("Build, for {cost}")

COLLECT = Phrase("Collect from {area}")
SITE = Term("label: where to build", "At")

ONE_DIAL = Phrase("One dial")
TWO_DIALS = Phrase("Two dials")
DIAL = Term("option: a dial, and the units that it gives", "{Resource}: {units}")
NOBODY = Phrase("nobody")
DIALS_LEFT = Phrase(
    "Dials left to pick: {number}. "
    "For each that you leave, the game takes the one with the best units."
)
FILL_FIRST = Phrase("Fill these first")
PLACE_EXACTLY = Phrase("Place them exactly")
DIALS_FIRST = Phrase("These are the units of the dials that you have picked.")
PLACE_IN = Term("heading: where recruits go", "In {place}")

FROM_CITY = Term("label: what to take from a city", "From {place}")
NO_UNITS = Phrase("No units")
HIRE = Phrase("Hire a hero")
NO_HIRE = Term("option: hire no hero", "No")
PAY_TO_SEE = Phrase("Pay {number} to see {number}")
KEEP = Phrase("Keep the first of these that is shown")
HERO = Term("option: a hero to hire", "{hero} {strength}/{agility}/{wisdom}")
HERO_JOINS = Phrase("The hero joins at")

TAKE_TITLE = Phrase("Take a title")
NO_TITLE = Term("option: take no title", "None")
TITLE = Phrase("{title} (price {price})")
PAY = Term("label: the influence to pay", "Pay")
PAY_HINT = Phrase("Left empty, it is one more than the price.")
PURSE = Phrase("You will have {number} influence.")

PICK_ONE_TO_GIVE_UP = Phrase("Say which stronghold you give up.")
NO_WORKS = Phrase("You have ordered nothing, so the card does nothing.")
REPAIR = Phrase("Repair, for {cost}")
RUNE_TOKENS = Phrase("Rune tokens")
LEAVE_TOKENS = Phrase("Leave them")
SWAP = Phrase("Swap two")
PRETEND = Term("option: pretend to swap two rune tokens", "Only pretend to")
TWO_AREAS = Phrase("The two areas")
PICK_TWO = Phrase("Pick the two areas.")
NO_TOKEN = Term("beside an area's code", "no token")

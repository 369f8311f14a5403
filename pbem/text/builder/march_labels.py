"""The builder's wording for marches and steps."""

from pbem.text.catalogue import Phrase, Term, say
from pbem.text.words import units

STEP_WHERE = Term("label: the area that a step enters", "Into")
MARCH = Term("heading: an army's move", "March")
ADD_MARCH = Phrase("Add a march")
MARCH_WHERE = Term("label: the area that is marched on", "Target")
ADD_FALLBACK = Phrase("Add a fallback")
FALLBACK = Term(
    "heading: the march to try if the one above does not happen",
    "{title}, if march {leader} does not happen",
)
SPARE = Phrase(
    "Your card has no march left for this. It is tried only if one above fails to happen."
)
SECOND_WITH = Phrase("A second march takes supremacy, which you have only with {cards}.")
NO_TARGET = Phrase("None of your units can march, so the card does nothing.")
PINNED = Phrase("Units in an area with your activation token stay there until spring (M2).")

HAS_ROOM = Phrase("{place} has room for {units}.")
HAS_GUARDS = Phrase("{place} has {guards}.")
HAS_NO_GUARD = Phrase("{place} has no standing unit.")
A_STRONGHOLD = Phrase("a stronghold")
REACHED_WITH = Phrase("You can get there only with {cards}.")
NO_WAY = Phrase("After your earlier orders, there is no way to get there.")
FIGURES = Phrase("A figure is roughly how often you win a battle there with everyone.")
IN_TEN = Term("on the map: about how often an attack wins", "{number}/10")

FROM = Term("heading: where marching units start", "From {place}")
FROM_UNWALLED = Phrase("From {place}, held only by its units")
GO_WITH = Phrase("These can get there only with {cards}.")
FREED_WITH = Phrase("Your activation token holds them. They can leave only with {cards}.")
RALLIED_WITH = Phrase("The routed units here can go too, with {cards}.")
NOT_EVERYONE = Phrase("You send fewer than everyone, so your odds are lower than that.")
CROWDED = Phrase("There is no room for so many, so some will stay behind.")
HEROES = Phrase("Heroes")
HERO_ELSEWHERE = Phrase("After your earlier orders, {hero} may not be able to take this step.")
NOBODY_LEFT = Phrase(
    "Nobody is left who can go anywhere. Send fewer in an earlier order, or remove this one."
)
NOBODY_GOES = Phrase("Say who goes.")

PARLEY = Phrase("Influence to parley with")
PARLEY_HINT = Phrase("Each point draws a card. You will have {number} influence.")
FIGHT = Term("option: do not parley", "None: fight")
PARLEY_PER = Phrase("Pay more for each one there of...")
IF_CAPTURED = Phrase("If you win...")
STRONGHOLD = Phrase("The stronghold")
RAZE, HOLD = Phrase("Raze it"), Phrase("Hold it")
GIVE_UP = Phrase("You have no stronghold left, so give up")
PRECAUTIONS = Phrase("If things go wrong...")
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
ODDS_TOO_LOW = Phrase(
    "The odds look lower than you ask for, so expect this march to be called off."
)
ODDS_IN_DOUBT = Phrase("The odds may be lower than you ask for, which would call this march off.")
TOO_MANY_ENEMIES = Phrase("More enemies than that are there, so this march will be called off.")
TOO_FEW_ARRIVE = Phrase("You send fewer than that, so this march will be called off.")


def rough_odds(attackers: int, tenths: int) -> str:
    """The figures 1 and 9 stand for all beyond them too."""
    slots = {"units": units(attackers), "number": tenths}
    if tenths == 1:
        return say("With everyone ({units}) you win a battle about 1 time in 10, or less.", **slots)
    if tenths == 9:
        return say(
            "With everyone ({units}) you win a battle about 9 times in 10, or more.", **slots
        )
    return say("With everyone ({units}) you win a battle about {number} times in 10.", **slots)

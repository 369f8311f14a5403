"""Why an order, or a part of one, comes to nothing: in a forecast, or in the past for a report."""

from pbem.pack.terms import MOST_UNITS
from pbem.rules.economy import BUILD_COST, DEVELOP_COST, REPAIR_COST, STRONGHOLDS_EACH
from pbem.rules.position import MOST_HEROES, MOST_TRAINING
from pbem.text.card_reasons import CARD_REASONS, Reason
from pbem.text.catalogue import Phrase, per_language
from pbem.text.grammar import commas
from pbem.text.tallies import measured
from pbem.text.words import cost, units

_REASONS = CARD_REASONS | {
    # Why units stayed out of a march.
    "not-yours": Reason(
        Phrase("you did not control that area"), Phrase("you do not control that area")
    ),
    "nobody-there": Reason(Phrase("you had nobody there"), Phrase("you have nobody there")),
    "not-there": Reason(
        Phrase("you did not have that many there"), Phrase("you do not have that many there")
    ),
    "routed": Reason(Phrase("routed, {rules}"), rules=("M6",)),
    "stepped": Reason(Phrase("already taken by an earlier step, {rules}"), rules=("O1",)),
    "guard": Reason(Phrase("left as a guard")),
    "already-there": Reason(Phrase("there already")),
    "activated": Reason(Phrase("held by your activation token, {rules}"), rules=("M2",)),
    "too-far": Reason(Phrase("too far, {rules}"), rules=("M3",)),
    "blocked": Reason(
        Phrase("the way was barred by a rival or by wild units, {rules}"),
        Phrase("the way is barred by a rival or by wild units, {rules}"),
        rules=("M4",),
    ),
    "border": Reason(Phrase("mountains or water in the way, {rules}"), rules=("M5",)),
    "no-room": Reason(
        Phrase("there was no room, as an area holds {most_units} ({rules})"),
        Phrase("there is no room, as an area holds {most_units} ({rules})"),
        rules=("A4",),
    ),
    # Why a march did not happen.
    "has-token": Reason(
        Phrase("your activation token was already there ({rules})"),
        Phrase("your activation token is already there ({rules})"),
        rules=("M1",),
    ),
    "nobody-arrives": Reason(
        Phrase("none of the units could get there ({rules})"),
        Phrase("none of the units can get there ({rules})"),
        rules=("M8",),
    ),
    "allies-alone": Reason(
        Phrase("allies cannot march out without a unit of your faction ({rules})"), rules=("M7",)
    ),
    "second-battle": Reason(Phrase("Mobilize allows one battle only ({rules})"), rules=("O2",)),
    "no-influence": Reason(
        Phrase("you had no influence to parley with ({rules})"),
        Phrase("you have no influence to parley with ({rules})"),
        rules=("N3",),
    ),
    "occupied": Reason(
        Phrase("Strategize steps only into your own or empty areas ({rules})"), rules=("O1",)
    ),
    "not-needed": Reason(
        Phrase("it was a fallback, and a march above it happened"),
        Phrase("it is a fallback, and a march above it happens"),
    ),
    "no-march-left": Reason(
        Phrase("your card had no march left"), Phrase("your card has no march left")
    ),
    # Why units were lost or not gained.
    "no-refuge": Reason(Phrase("there was nowhere to retreat to")),
    "cannot-cross": Reason(Phrase("the border could not be crossed")),
    "routed-earlier": Reason(Phrase("those routed before a battle do not survive a defeat")),
    "no-pieces": Reason(Phrase("there were no more pieces"), Phrase("there are no more pieces")),
    "no-stronghold": Reason(Phrase("there was no stronghold"), Phrase("there is no stronghold")),
    # The other cards.
    "city": Reason(Phrase("no stronghold can stand in a city's area ({rules})"), rules=("A5",)),
    "has-stronghold": Reason(
        Phrase("there was a stronghold there already"),
        Phrase("there is a stronghold there already"),
    ),
    "no-strongholds-left": Reason(
        Phrase("all {strongholds} of your strongholds were on the map ({rules})"),
        Phrase("all {strongholds} of your strongholds are on the map ({rules})"),
        rules=("S5",),
    ),
    "stronghold-to-spare": Reason(
        Phrase("you had a stronghold left, so none was given up"),
        Phrase("you have a stronghold left, so none is given up"),
    ),
    "cannot-pay-to-build": Reason(Phrase("building costs {build_cost} ({rules})"), rules=("O8",)),
    "cannot-pay-to-repair": Reason(Phrase("a repair costs {repair_cost} ({rules})"), rules=("O8",)),
    "not-damaged": Reason(
        Phrase("the stronghold was not damaged"), Phrase("the stronghold is not damaged")
    ),
    "not-both-yours": Reason(
        Phrase("you did not control both areas ({rules})"),
        Phrase("you do not control both areas ({rules})"),
        rules=("O8",),
    ),
    "no-rune-token": Reason(
        Phrase("neither area had a rune token"), Phrase("neither area has a rune token")
    ),
    "no-runes-named": Reason(
        Phrase("no two areas were named to take the tokens from"),
        Phrase("no two areas are named to take the tokens from"),
    ),
    "no-marches": Reason(
        Phrase("no march was ordered, so the card did nothing"),
        Phrase("no march is ordered, so the card does nothing"),
    ),
    "nothing-ordered": Reason(
        Phrase("you ordered no building, repair or swap, so the card did nothing"),
        Phrase("you order no building, repair or swap, so the card does nothing"),
    ),
    "other-card": Reason(
        Phrase("it belongs to a card that you did not play"),
        Phrase("it belongs to a card that you do not play"),
    ),
    "no-supremacy": Reason(
        Phrase("your card did not have supremacy ({rules})"),
        Phrase("your card does not have supremacy ({rules})"),
        rules=("O0",),
    ),
    "two-dials": Reason(Phrase("Recruit takes two dials at most ({rules})"), rules=("O5",)),
    "not-your-stronghold": Reason(
        Phrase("you had no stronghold there"), Phrase("you have no stronghold there")
    ),
    "no-city": Reason(Phrase("there is no city there")),
    "nobody-starved": Reason(
        Phrase("nobody of yours starved there"), Phrase("nobody of yours starves there")
    ),
    "not-yielded": Reason(Phrase("that area does not yield it ({rules})"), rules=("K4",)),
    "has-development": Reason(
        Phrase("that stronghold had a development already ({rules})"),
        Phrase("that stronghold has a development already ({rules})"),
        rules=("K4",),
    ),
    "cannot-pay-to-develop": Reason(
        Phrase("a development costs {develop_cost} ({rules})"), rules=("O4",)
    ),
    "cannot-pay": Reason(Phrase("you could not pay for it"), Phrase("you cannot pay for it")),
    "underbid": Reason(Phrase("you must pay more than the title's price ({rules})"), rules=("O7",)),
    # Heroes.
    "three-heroes": Reason(
        Phrase("you had {most_heroes} already ({rules})"),
        Phrase("you have {most_heroes} already ({rules})"),
        rules=("H1",),
    ),
    "no-heroes-left": Reason(
        Phrase("no hero who would serve you was left ({rules})"),
        Phrase("no hero who would serve you is left ({rules})"),
        rules=("H8",),
    ),
    "hero-not-needed": Reason(
        Phrase("it was a fallback, and an order above it was followed"),
        Phrase("it is a fallback, and an order above it is followed"),
    ),
    "not-your-hero": Reason(Phrase("that is not your hero")),
    "hero-routed": Reason(Phrase("a routed hero cannot move ({rules})"), rules=("H3",)),
    "out-of-reach": Reason(
        Phrase("it was too far, or across a border ({rules})"),
        Phrase("it is too far, or across a border ({rules})"),
        rules=("H1", "H2"),
    ),
    "heal-abroad": Reason(
        Phrase("a hero heals only in an area that you control ({rules})"), rules=("H2",)
    ),
    "fully-trained": Reason(
        Phrase("training stops at {most_training} above the printed value ({rules})"), rules=("H2",)
    ),
    "no-quest-there": Reason(
        Phrase("you had no such quest in that area ({rules})"),
        Phrase("you have no such quest in that area ({rules})"),
        rules=("H4",),
    ),
    "no-duel-there": Reason(
        Phrase("no such rival hero was there ({rules})"),
        Phrase("no such rival hero is there ({rules})"),
        rules=("H2",),
    ),
    "not-summer": Reason(Phrase("heroes take their tasks in summer ({rules})"), rules=("Y6",)),
    "not-strategize": Reason(Phrase("only Strategize moves heroes ({rules})"), rules=("O1",)),
    # The set-up, events and tactics.
    "not-home": Reason(Phrase("it must be in your home realm ({rules})"), rules=("S10",)),
    "not-dealt": Reason(Phrase("that hero was not dealt to you ({rules})"), rules=("S7",)),
    "hero-dead": Reason(Phrase("that hero fell first")),
    "nobody-leaves": Reason(
        Phrase("the march did not take anyone from that area"),
        Phrase("the march does not take anyone from that area"),
    ),
    "no-resources-development": Reason(
        Phrase("you had no resources development there ({rules})"),
        Phrase("you have no resources development there ({rules})"),
        rules=("K4",),
    ),
    "no-hire": Reason(
        Phrase("you paid nothing to hire, so no hero came"),
        Phrase("you pay nothing to hire, so no hero comes"),
    ),
    "summer-card": Reason(Phrase("it is played only in summer ({rules})"), rules=("K2",)),
    "no-such-attack": Reason(Phrase("you make no attack in which it would be played")),
    "no-target": Reason(
        Phrase("it had nothing to aim at, or nothing that you named"),
        Phrase("it has nothing to aim at, or nothing that you named"),
    ),
    "card-gone": Reason(
        Phrase("you no longer had the card"), Phrase("you no longer have the card")
    ),
    "no-occasion": Reason(
        Phrase("its moment, its target or its cost was lacking, so you keep it"),
        Phrase("its moment, its target or its cost is lacking, so you keep it"),
    ),
    "not-winter": Reason(Phrase("units starve only in winter ({rules})"), rules=("Y8",)),
    "setup-past": Reason(
        Phrase("the set-up can be remade only in the first turn ({rules})"), rules=("S10",)
    ),
    "setup-fixed": Reason(
        Phrase("this game's starting position left that no choice ({rules})"),
        Phrase("this game's starting position leaves that no choice ({rules})"),
        rules=("S10",),
    ),
    "too-few-to-place": Reason(
        Phrase("you did not have that many to place ({rules})"),
        Phrase("you do not have that many to place ({rules})"),
        rules=("S6",),
    ),
    "not-levied": Reason(
        Phrase("the dials did not give that many ({rules})"),
        Phrase("the dials do not give that many ({rules})"),
        rules=("O5",),
    ),
    "not-one-step": Reason(
        Phrase("a beaten hero flees one step, and not across a border ({rules})"), rules=("H6",)
    ),
    "not-reached": Reason(
        Phrase("the game was over for you before its turn came ({rules})"), rules=("G1", "G4")
    ),
    # Only turns that older code stored give these.
    "nothing-collected": Reason(
        Phrase("it needs supremacy, and a resources development there ({rules})"),
        rules=("O4", "K4"),
    ),
    "setup-over": Reason(
        Phrase("there was no such choice of the set-up to remake ({rules})"), rules=("S10",)
    ),
    "not-placed": Reason(
        Phrase("it must be in your home realm, and you must have that many ({rules})"),
        rules=("S6",),
    ),
    "not-asked": Reason(
        Phrase("this season's card gave you no such choice, or not that one"),
    ),
    "not-recruited": Reason(
        Phrase("the dials, the pieces or the room did not give that many"),
    ),
}


@per_language
def because(reason: str, past: bool = True) -> str:
    """A clause, to follow a colon."""
    told = _REASONS[reason]
    clause = told.past if past else told.present or told.past
    return clause(
        rules=commas(told.rules),
        build_cost=cost(BUILD_COST),
        develop_cost=cost(DEVELOP_COST),
        repair_cost=cost(REPAIR_COST),
        strongholds=STRONGHOLDS_EACH,
        most_units=units(MOST_UNITS),
        most_heroes=measured(MOST_HEROES, "heroes"),
        most_training=MOST_TRAINING,
    )


def rules_of(*reasons: str) -> tuple[str, ...]:
    """The ids of the rules that these reasons cite."""
    return tuple(dict.fromkeys(rule for reason in reasons for rule in _REASONS[reason].rules))

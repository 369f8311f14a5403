"""The notes of the order form. Cards and values are named as the player must type them."""

from collections.abc import Iterable

from pbem.reading.writing import inline
from pbem.rules import economy
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import series
from pbem.text.order_words import in_own_words
from pbem.text.words import cost
from pbem.view.view import View

HOW_TO_USE = Phrase(
    "Lines with ## are notes. To use an example, take away the #\n"
    "before each of its lines, and change it as you like."
)
SEND_WHOLE = Phrase("Send the whole file, with its first and last lines.")
SECRET = Phrase("show this to nobody")
PLAY_ONE = Phrase("Play one card. Lower numbers go first; * marks supremacy.")
DUE = Phrase("Due by {deadline}.")

SETUP = Phrase("First turn only: remake any of the choices that were made for you.")
OTHERS_STAY = Phrase("other units stay put")
OTHER_HERO = Phrase("in place of the one you have")

EVENT = Phrase("This season's card; your report has its text.")
BID = Phrase("you have {influence}; every bid is spent")
SUMMER = Phrase('Summer: each hero does one thing: "move", "heal" or "train".')
VENTURES = Phrase('A move may end with then = "quest", or with then = "duel".')
WINTER = Phrase("Winter: you can feed {number} in each area. Who starves?")

MARCHES = Phrase('Marches are tried in order, and counts mean "up to".')
ORIGINS = Phrase("Add a `from` line for each area that sends units.")
FALLBACK = Phrase("only if the march above does not happen")
PARLEY = Phrase("influence for wild units; without it, fight")

WITH_CARD = Phrase("With {card}:")
FILLED_IN_ORDER = Phrase("filled in this order")
OTHER_OFFERS = Phrase('or "units", "tactics", "quests"')
PAY = Phrase("more than its price")
FORTIFY = Phrase("With fortify, any of:")
BLUFF = Phrase("false is a bluff; rivals cannot tell which")

GIVE_UP = Phrase("you have no stronghold left")

HERO_FALLBACK = Phrase("only if the hero's order above cannot be followed")
SECOND_CARD = Phrase(
    "A second card is played instead if its conditions hold at the reveal. "
    "Its tables have headings like `second-card.recruit`."
)
CONDITIONS = Phrase("Marches, heroes and tactics cards can have an `if` too.")

TACTICS = Phrase("Tactics cards to play this turn, if their moment comes.")
STANDING = Phrase("Standing orders last until you change them.")
READERS = Phrase('or a list, or "all"')
MESSAGE = Phrase("Shall we leave each other in peace this year?")


def choose(choices: Iterable[str], view: View) -> str:
    return say("Choose {choices}.", choices=_one_of(choices, view, "choice"))


def with_any_of(cards: Iterable[str]) -> str:
    return say("With {cards}.", cards=series(cards, "or"))


def harvest(view: View) -> str:
    price, kinds = cost(economy.DEVELOP_COST), _one_of(economy.DEVELOPMENTS, view, "develop")
    return say("With harvest, for {cost}: {developments}.", cost=price, developments=kinds)


def hire() -> str:
    most = economy.MOST_PAID_TO_HIRE
    return say("pay 1 to {most} to see that many heroes, and keep one", most=most)


def build() -> str:
    return cost(economy.BUILD_COST)


def repair() -> str:
    return cost(economy.REPAIR_COST)


def autumn() -> str:
    return say('{number} "influence", or 1 "tactics" card', number=economy.AUTUMN_INFLUENCE)


def _one_of(values: Iterable[str], view: View, key: str) -> str:
    return series((inline(in_own_words(view, value, key)) for value in values), "or")

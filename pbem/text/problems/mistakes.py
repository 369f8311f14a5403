"""Orders that can be read, but cannot be what the player meant."""

from collections.abc import Callable

from pbem.text.builder.condition_labels import NEVER_HOLDS
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.problems.wording import Wording, hinted, stated

_ONE_THING = Phrase("A hero does one thing a summer (H2).")
_CHOOSE_ONE = Phrase("Choose one.")
_REMOVE = Phrase("Remove this.")

WORDINGS: dict[str, Callable[..., Wording]] = {
    "card-played": hinted(
        Phrase('"{card}" has been played this year, and is out until spring (O0).')
    ),
    "nobody-goes": stated(
        Phrase("This march does not say who goes."), Phrase('Add a line like from.AREA = "all".')
    ),
    "not-a-party": stated(
        Phrase('"{text}" does not say who goes.'),
        Phrase('Write counts like {{ footman = 2, knight = 1 }}, or else "all".'),
    ),
    "names-nobody": stated(Phrase("This names nobody."), Phrase("Name one, or remove it.")),
    "names-no-card": stated(Phrase("This names no card."), Phrase("Name one, or remove it.")),
    "no-condition": stated(
        Phrase("This second card does not say when it is played."),
        Phrase("Add a line like if.won_bid = true, right below its card."),
    ),
    "only-for-a-march": stated(
        Phrase("Only a march can have this condition, since it is about the march's target."),
        Phrase('To ask who holds an area, write a line like if.holder.AREA = "me".'),
    ),
    "not-yet-revealed": stated(
        Phrase("This is judged before the order cards are revealed (Y11)."),
        Phrase("Put it in a march, or in a tactics card that is not for summer."),
    ),
    "own-card-revealed": stated(
        Phrase("This is about a rival's card, but it names you."),
        Phrase("Name a rival. To play a tactics card only with one of your own, use `with`."),
    ),
    "never-holds": stated(
        NEVER_HOLDS,
        Phrase("Change one of the two."),
    ),
    "never-wild": stated(
        Phrase('"{unit}" is a faction\'s unit, and so is never wild (A3).'),
        Phrase("Name a neutral unit."),
    ),
    "nothing-to-give-up-for": stated(
        Phrase("A stronghold is given up only to build another (O8)."),
        Phrase("Add a `build`, or remove this."),
    ),
    "runes-not-a-pair": stated(
        Phrase("Rune tokens are taken up from two areas."), Phrase("Name two.")
    ),
    "dial-twice": stated(
        Phrase("A dial is named twice."), Phrase("The second must be another dial.")
    ),
    "nothing-to-build": stated(
        Phrase("This does not say what to build."), Phrase('Add develop = "diplomat".')
    ),
    "nothing-to-pay-for": stated(Phrase("This does not say what for."), Phrase("Add a `title`.")),
    "no-such-choice": hinted(Phrase('This season\'s card has no choice called "{text}".')),
    "not-your-hero": hinted(Phrase('"{hero}" is not one of your heroes.')),
    "hero-twice": stated(
        _ONE_THING, Phrase("Keep one of its orders, or add `fallback = true` to this one.")
    ),
    "hero-not-moving": stated(
        Phrase("A hero does one thing: only a move has `to` or `then` (H2)."), _CHOOSE_ONE
    ),
    "hero-not-training": stated(_ONE_THING, Phrase("Train, or do the other.")),
    "too-much-training": lambda points: Wording(
        counted(
            "Training gives {number} point (H2).", "Training gives {number} points (H2).", points
        ),
        say("Name no more."),
    ),
    "quest-and-duel": stated(
        Phrase("A hero tries a quest or starts a duel, not both (H2)."), _CHOOSE_ONE
    ),
    "not-held": hinted(Phrase('You do not hold "{card}".')),
    "not-for-battle": stated(Phrase('"{card}" is not played in battle.'), _REMOVE),
    "played-before-reveal": stated(
        Phrase('"{card}" is played before the order cards are revealed.'), _REMOVE
    ),
    "message-incomplete": stated(
        Phrase("A message needs someone to go to, and some text."), Phrase("Add it.")
    ),
    "message-swallowed": stated(
        Phrase("This message has swallowed {heading}, and would send it to a rival."),
        Phrase("End the text with the quote marks that began it. To quote orders, put > first."),
    ),
}

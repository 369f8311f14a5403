"""What can be wrong with an answer in the set-up."""

from collections.abc import Callable

from pbem.rules.laying import HOME_CONTACTS, TILE_CONTACTS
from pbem.text.catalogue import Phrase, say
from pbem.text.problems.wording import Wording, advice, hinted, stated
from pbem.text.words import side_name

_ELSEWHERE = Phrase("Turn it or move it, or take one of the numbered choices.")
_STEPS = {
    "faction": Phrase("This question is about your faction."),
    "tile": Phrase("This question is about where a tile goes."),
    "home": Phrase("This question is about where your home realm goes."),
}
_TAKE_OUT = Phrase("Take this line out.")


def _tile_misfit(is_border: bool) -> str:
    if is_border:
        return say("A mountain or water border would lie against another (S3).")
    return say(
        "At least {least} of its areas must touch at least {least} that are already laid (S3).",
        least=TILE_CONTACTS,
    )


def _home_misfit(is_border: bool) -> str:
    if is_border:
        return say("It would touch a mountain or water border (S4).")
    return say("At least {least} of its edges must touch the tiles (S4).", least=HOME_CONTACTS)


WORDINGS: dict[str, Callable[..., Wording]] = {
    "piece-overlaps": stated(
        Phrase("Laid like this, it would cover an area that is already there."), _ELSEWHERE
    ),
    "tile-misfit": lambda is_border: Wording(_tile_misfit(is_border), _ELSEWHERE()),
    "home-misfit": lambda is_border: Wording(_home_misfit(is_border), _ELSEWHERE()),
    "home-too-near": stated(
        Phrase("It must lie at least {apart} steps from every other home realm (S4)."), _ELSEWHERE
    ),
    "another-step": lambda step: Wording(_STEPS[step](), _TAKE_OUT()),
    "choice-and-more": stated(
        Phrase("`choice` is a whole answer, but so is `{key}`."), Phrase("Keep just one of them.")
    ),
    "no-such-offer": stated(
        Phrase("The numbered choices end at {most}."), Phrase("Give one of their numbers.")
    ),
    "faction-taken": lambda faction, hint: Wording(
        say("Another player has the {faction}.", faction=side_name(faction)),
        advice(hint, of_words=True),
    ),
    "not-in-hand": hinted(
        Phrase("`lay` must name an area of a piece that you have to lay."), of_words=False
    ),
    "laid-nowhere": stated(
        Phrase("This does not say where the area goes."),
        Phrase('Add a `side`, such as "ne", and in `of` an area that is already laid.'),
    ),
    "map-is-laid": stated(Phrase("The factions are chosen, and the map is laid."), _TAKE_OUT),
    "message-in-setup": stated(
        Phrase("A message cannot go with an answer in the set-up."),
        Phrase("Send it by itself, as a letter."),
    ),
}

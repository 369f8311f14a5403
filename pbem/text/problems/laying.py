"""What can be wrong with an answer in the set-up."""

from collections.abc import Callable

from pbem.rules.laying import HOME_CONTACTS, TILE_CONTACTS
from pbem.text.catalogue import Phrase, say
from pbem.text.problems.wording import Wording, advice, hinted, stated
from pbem.text.words import side_name

_ELSEWHERE = Phrase("Turn it or move it, or take one of the numbered choices.")
_MISFITS = {
    "overlap": Phrase("Laid like this, it would cover an area that is already there."),
    "tile-contact": Phrase(
        "At least {tile} of its areas must touch at least {tile} that are already laid (S3)."
    ),
    "tile-border": Phrase("A mountain or water border would lie against another (S3)."),
    "home-contact": Phrase("At least {home} of its edges must touch the tiles (S4)."),
    "home-border": Phrase("It would touch a mountain or water border (S4)."),
}
_STEPS = {
    "faction": Phrase("This question is about your faction."),
    "tile": Phrase("This question is about where a tile goes."),
    "home": Phrase("This question is about where your home realm goes."),
}
_TAKE_OUT = Phrase("Take this line out.")

WORDINGS: dict[str, Callable[..., Wording]] = {
    "misfit": lambda why: Wording(
        _MISFITS[why](tile=TILE_CONTACTS, home=HOME_CONTACTS), _ELSEWHERE()
    ),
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
        say("Another player has the {faction}.", faction=side_name(faction)), advice(hint)
    ),
    "not-in-hand": hinted(Phrase("`lay` must name an area of a piece that you have to lay.")),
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

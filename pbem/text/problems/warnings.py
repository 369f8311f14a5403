"""A forecast's warnings. They are never stored, so an argument may be a name that is in words."""

from collections.abc import Callable

from pbem.text.builder.common_labels import NO_POWER_GAINED, QUEST_UNTRIED, cannot_march
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import commas, series
from pbem.text.problems.wording import Wording
from pbem.text.reasons import because
from pbem.text.review import left_behind
from pbem.text.words import army

_MAKE_ROOM = Phrase(
    "Your standing orders can say where to hide it (`hide_real`), "
    "and can give up decoys to make room (`discard_decoys`)."
)


def _comes_to_nothing(names: list[str], reason: str) -> str:
    why = because(reason, past=False)
    if not names:
        return say("As things stand this comes to nothing: {reason}.", reason=why)
    return say(
        "As things stand this comes to nothing ({names}): {reason}.",
        names=commas(names),
        reason=why,
    )


def _rune_outside_realm(areas: list[str], is_sure: bool) -> Wording:
    where = series(areas, "or")
    if is_sure:
        cause = say(
            "The rune that you gain will lie outside your realm, in {areas}, "
            "and counts only once you control its area (G1).",
            areas=where,
        )
    else:
        cause = say(
            "The rune that you gain may lie outside your realm, in {areas}, "
            "and counts only once you control its area (G1).",
            areas=where,
        )
    return Wording(cause, _MAKE_ROOM())


def _area_impossible(key: str, areas: list[str], legal: list[str]) -> Wording:
    where = series(areas, "or")
    if key == "retreat_to":
        cause = say("You cannot retreat to {areas}, so that is passed over.", areas=where)
    elif key == "discard_decoys":
        cause = say("You have no decoy in {areas}, so that is passed over.", areas=where)
    else:
        cause = say(
            "This token cannot go in {areas}, so that is passed over. It needs an area that no "
            "rival holds, with no other rune token (A7).",
            areas=where,
        )
    if not legal:
        return Wording(cause, say("No area is possible now."))
    return Wording(cause, say("You can name {areas}.", areas=series(legal, "or")))


WORDINGS: dict[str, Callable[..., Wording]] = {
    "bid-too-high": lambda: Wording(say("This is more than you have, so it is all of it (Y10).")),
    "area-impossible": _area_impossible,
    "rune-outside-realm": _rune_outside_realm,
    "rune-has-no-place": lambda: Wording(
        say("No area is free for the rune that you gain, so it is lost (A7)."), _MAKE_ROOM()
    ),
    "setup-surplus": lambda area, units: Wording(
        say(
            "These counts cannot be met: every starting unit must be placed, "
            "so {area} also gets {units} (S6).",
            area=area,
            units=army(units),
        ),
        say("Make the counts add up to the units that you have."),
    ),
    "setup-shortfall": lambda area, asked, units, reason: Wording(
        say(
            "You ask for {asked} in {area}, but it gets only {units}: {reason}.",
            asked=army(asked),
            area=area,
            units=army(units),
            reason=because(reason, past=False),
        )
    ),
    "setup-zero": lambda area, units: Wording(
        say("A count of 0 is ignored, so {area} still gets {units}.", area=area, units=army(units)),
        say("Give those units a place in your other home areas."),
    ),
    "march-barred": lambda reason: Wording(cannot_march(reason)),
    "reserve-barred": lambda reason: Wording(
        say(
            "This march could not happen if it were needed: {reason}.",
            reason=because(reason, past=False),
        )
    ),
    "left-behind": lambda entry: Wording(left_behind(entry, past=False)),
    "parley-underpaid": lambda influence: Wording(
        say(
            "You will have {influence} influence, which is less than you offer (N3).",
            influence=influence,
        )
    ),
    "quest-untried": lambda hero, quest: Wording(
        QUEST_UNTRIED(hero=hero, quest=quest),
        say('To try it, say so in the same order (`then = "quest"`).'),
    ),
    "but-for-luck": lambda cause: Wording(
        cause, say("That changes only if a fight, a parley or a test goes another way.")
    ),
    "marches-into-hunger": lambda areas: Wording(
        say("Winter will not feed all whom you gather in {areas} (Y8).", areas=series(areas))
    ),
    "no-power-gained": lambda: Wording(NO_POWER_GAINED()),
    "first-march-is-fallback": lambda: Wording(
        say("No march is above this one, so it is always tried.")
    ),
    "first-errand-is-fallback": lambda: Wording(
        say("No order for this hero is above this one, so it is always tried.")
    ),
    "fallback-barred": lambda reason: Wording(
        say(
            "This order could not be followed if it were needed: {reason}.",
            reason=because(reason, past=False),
        )
    ),
    "comes-to-nothing": lambda names, reason: Wording(_comes_to_nothing(names, reason)),
    "heading-commented-out": lambda names, reason: Wording(
        _comes_to_nothing(names, reason), say("Take away the # here.")
    ),
    "second-card-idle": lambda reason, heading: Wording(
        _comes_to_nothing([], reason),
        say("A second card needs orders of its own (`{heading}`).", heading=heading),
    ),
    "example-left-behind": lambda: Wording(
        say("This example has been changed, but it is still behind its #, so it does nothing."),
        say("Take away the # before it, and before its heading."),
    ),
    "landed-above": lambda heading: Wording(
        say(
            "This holds only for the table above, since {heading} is still behind its #.",
            heading=heading,
        ),
        say("Take away that #."),
    ),
    "below-the-form": lambda: Wording(
        say("This is below the end of the form. It was read, as part of the table above it."),
        say("Move it up, to be sure."),
    ),
}

"""What a forecast says of a march: whether it happens, and the odds of its parley or battle."""

from collections.abc import Mapping

from pbem.advice.odds import Odds
from pbem.pack.terms import Destiny
from pbem.rules.events.orders import ConditionFailed, MarchPassedOver, MarchTried
from pbem.rules.events.war import StrongholdFell
from pbem.rules.position import Area
from pbem.text.catalogue import Phrase, Plural, say
from pbem.text.conditions import failed_condition
from pbem.text.grammar import commas, percentage, series
from pbem.text.premises import Outcome, Premise
from pbem.text.reasons import because
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import army

ONLY_ONE_BATTLE = Phrase("After a battle, your second march cannot be one too (O2).")
POOR_ODDS = Phrase(
    "Those are poor odds. You can order it to march only at better ones (`if.odds_at_least`)."
)
IN_THE_WAY = Phrase(
    "Those whom an earlier march drives off may retreat to {area}, and be in the way."
)
TOO_MANY_TO_STAY = Phrase("If you win with more than {units} left, the rest retreat, routed (B8).")
HUNGER_NEXT = Phrase("Winter is next, and will feed only {food} of those who stay there.")
IF_NEEDED = Plural(
    "If it is needed, {number} unit can go.", "If it is needed, {number} units can go."
)

_GOES_AHEAD: dict[Outcome, Phrase] = {
    "": Phrase("March {number}, to {to}, goes ahead with {units}."),
    "battle-won": Phrase(
        "If march {earlier} wins its battle, march {number}, to {to}, goes ahead with {units}."
    ),
    "battle-lost": Phrase(
        "If march {earlier} loses its battle, march {number}, to {to}, goes ahead with {units}."
    ),
    "parley-succeeded": Phrase(
        "If the parley of march {earlier} succeeds, "
        "march {number}, to {to}, goes ahead with {units}."
    ),
    "parley-failed": Phrase(
        "If the parley of march {earlier} fails, march {number}, to {to}, goes ahead with {units}."
    ),
}
_IS_BARRED: dict[Outcome, Phrase] = {
    "": Phrase("March {number}, to {to}, does not happen: {reason}."),
    "battle-won": Phrase(
        "If march {earlier} wins its battle, march {number}, to {to}, does not happen: {reason}."
    ),
    "battle-lost": Phrase(
        "If march {earlier} loses its battle, march {number}, to {to}, does not happen: {reason}."
    ),
    "parley-succeeded": Phrase(
        "If the parley of march {earlier} succeeds, "
        "march {number}, to {to}, does not happen: {reason}."
    ),
    "parley-failed": Phrase(
        "If the parley of march {earlier} fails, "
        "march {number}, to {to}, does not happen: {reason}."
    ),
}


def tried(march: MarchTried, premise: Premise) -> str:
    slots = {"earlier": premise.march, "number": march.number, "to": march.to}
    if march.bar:
        return _IS_BARRED[premise.outcome](reason=because(march.bar, past=False), **slots)
    return _GOES_AHEAD[premise.outcome](units=army(march.units), **slots)


def not_tried(march: ConditionFailed | MarchPassedOver, voice: Voice) -> str:
    slots = {"number": march.number, "to": march.to}
    if isinstance(march, ConditionFailed):
        reason = failed_condition(march, voice, past=False)
        return say("March {number}, to {to}, is not tried: {reason}.", reason=reason, **slots)
    reason = because(march.reason, past=False)
    return say("March {number}, to {to}, is held in reserve: {reason}.", reason=reason, **slots)


def parley_odds(paid: int, percent: Mapping[Destiny, float]) -> str:
    gold, grey, red = _shares(percent)
    return say(
        "You pay {paid} influence to parley: {gold} that they join you, "
        "{grey} that they leave, {red} that it fails.",
        paid=paid,
        gold=gold,
        grey=grey,
        red=red,
    )


def informed_parley_odds(percent: Mapping[Destiny, float]) -> str:
    gold, grey, red = _shares(percent)
    return say(
        "More exactly, given the fate cards already drawn: {gold} that they join you, "
        "{grey} that they leave, {red} that it fails.",
        gold=gold,
        grey=grey,
        red=red,
    )


def _shares(percent: Mapping[Destiny, float]) -> tuple[str, str, str]:
    whole = _whole_shares(percent)
    return percentage(whole["gold"]), percentage(whole["grey"]), percentage(whole["red"])


def _whole_shares(percent: Mapping[Destiny, float]) -> dict[Destiny, int]:
    """They add up to 100, and only what cannot happen is 0."""
    whole = {name: max(1, round(share)) if share > 0 else 0 for name, share in percent.items()}
    whole[max(whole, key=whole.__getitem__)] += 100 - sum(whole.values())
    return whole


def must_retreat() -> str:
    card = term("order card", "mobilize")
    return say("If this parley fails you retreat, since {card} allows one battle (O2).", card=card)


def battle_odds(target: Area, odds: Odds, after_parley: bool) -> str:
    slots = {"foes": _defenders(target), "chance": percentage(odds.percent)}
    if after_parley:
        return say(
            "If it fails, there is a battle with {foes}: you win {chance} of the time.", **slots
        )
    return say("There is a battle with {foes}: you win {chance} of the time.", **slots)


def informed_odds(odds: Odds, cards: list[str], has_discards: bool) -> str:
    slots = {"cards": series(cards), "chance": percentage(odds.percent)}
    if not cards:
        return say(
            "More exactly, given the fate cards already drawn, you win {chance} of the time.",
            **slots,
        )
    if has_discards:
        return say(
            "With {cards}, and given the fate cards already drawn, you win {chance} of the time.",
            **slots,
        )
    return say("With {cards}, you win {chance} of the time.", **slots)


def odds_in_brief(parley: Mapping[Destiny, float] | None, battle: Odds | None) -> str:
    """It fits one line of a phone."""
    parts = []
    if parley:
        works = percentage(100 - _whole_shares(parley)["red"])
        parts.append(say("parley works {chance}", chance=works))
    if battle:
        parts.append(say("you win {chance}", chance=percentage(battle.percent)))
    return commas(parts)


def capture(fell: StrongholdFell, given_up: str) -> str:
    if fell.razed:
        return say("If you win, you raze the stronghold.")
    if given_up:
        return say(
            "If you win, you give up your stronghold in {area} to hold this one.", area=given_up
        )
    return say(
        "If you win, you have no stronghold left to put there. "
        "You can give up another for it (`give_up`)."
    )


def losses(odds: Odds) -> str:
    average = f"{odds.attacker_losses:.1f}"
    return say("On average you lose {average} units. Tactics are not counted.", average=average)


def _defenders(area: Area) -> str:
    if area.units and area.stronghold:
        return say("{units}, and a stronghold", units=army(area.units))
    if area.units:
        return army(area.units)
    return say("a stronghold") if area.stronghold else say("no standing unit")

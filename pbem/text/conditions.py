"""An order's conditions: what each asks, and why one does not hold. All are clauses."""

from pbem.rules.conditions import Condition, Conditions, each_of
from pbem.rules.events.orders import ConditionFailed, ConditionUnmet
from pbem.text.catalogue import Phrase, Plural, say
from pbem.text.grammar import all_of, cited, series
from pbem.text.terms import term
from pbem.text.voice import Voice

_COUNTS = {
    "quests_at_least": Plural(
        "you have done at least {number} quest this season",
        "you have done at least {number} quests this season",
    ),
    "quests_at_most": Plural(
        "you have done at most {number} quest this season",
        "you have done at most {number} quests this season",
    ),
    "influence_at_least": Plural(
        "you have at least {number} point of influence", "you have at least {number} influence"
    ),
    "influence_at_most": Plural(
        "you have at most {number} point of influence", "you have at most {number} influence"
    ),
    "runes_at_least": Plural(
        "you hold at least {number} real rune", "you hold at least {number} real runes"
    ),
    "runes_at_most": Plural(
        "you hold at most {number} real rune", "you hold at most {number} real runes"
    ),
    "threat_at_least": Plural(
        "a rival can bring at least {number} unit to {area}",
        "a rival can bring at least {number} units to {area}",
    ),
    "threat_at_most": Plural(
        "no rival can bring more than {number} unit to {area}",
        "no rival can bring more than {number} units to {area}",
    ),
}
_FINDINGS = {
    "number": (Phrase("the number is {found}"), Phrase("the number was {found}")),
    "holder": (Phrase("it is held by {found}"), Phrase("it was held by {found}")),
    "won": (Phrase("you win it"), Phrase("you won it")),
    "lost": (Phrase("a rival wins it"), Phrase("a rival won it")),
    "no-bid": (Phrase("there is no bid this season"), Phrase("there was no bid")),
    "card": (Phrase("it is another card"), Phrase("the card was {found}")),
    "no-card": (Phrase("that player is out"), Phrase("that player was out")),
}
"""For a forecast, and for a report."""
_FAILS = {
    "held_by": Phrase("you asked for {wanted} to hold the area, and it is held by {found}"),
    "odds_at_least": Phrase(
        "you asked for odds of at least {wanted}%, and the chance of winning is {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for at most {wanted} of the enemy, and the number standing is {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for at least {wanted} to arrive, and the number that could arrive is {found}"
    ),
}
_FAILED = {
    "held_by": Phrase("you asked for {wanted} to hold the area, and it was held by {found}"),
    "odds_at_least": Phrase(
        "you asked for odds of at least {wanted}%, and the chance of winning was {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for at most {wanted} of the enemy, and the number standing was {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for at least {wanted} to arrive, and the number that could arrive was {found}"
    ),
}


def all_asked(conditions: Conditions, voice: Voice) -> str:
    """Of an order that is no march."""
    return all_of(_asked(condition, voice) for condition in each_of(conditions))


def failed_condition(failure: ConditionFailed | ConditionUnmet, voice: Voice, past: bool) -> str:
    """To follow a colon."""
    key, found, wanted = failure.condition, failure.found, failure.wanted
    if key in _FAILS:
        if key == "held_by":
            found, *wanted = (_holder(name, voice) for name in (found, *wanted))
        return (_FAILED if past else _FAILS)[key](wanted=series(wanted, "or"), found=found)
    asked = _asked(Condition(key, failure.about, wanted), voice)
    kind, found = _finding(key, found, voice)
    slots = {"condition": asked, "finding": _FINDINGS[kind][past](found=found)}
    if past:
        return say("your condition was that {condition}, but {finding}", **slots)
    return say("your condition is that {condition}, but {finding}", **slots)


def _asked(condition: Condition, voice: Voice) -> str:
    key, about, wanted = condition
    if key in _COUNTS:
        return _COUNTS[key](int(wanted[0]), area=about)
    if key == "won_bid":
        return say("you win the bid") if wanted == ["True"] else say("you do not win the bid")
    if key == "revealed":
        cards = series((cited(term("order card", card)) for card in wanted), "or")
        return say("{rival} reveals {cards}", rival=voice.shown(about), cards=cards)
    if key == "holder":
        holders = series((_holder(name, voice) for name in wanted), "or")
        return say("{area} is held by {holders}", area=about, holders=holders)
    return ""


def _finding(key: str, found: str, voice: Voice) -> tuple[str, str]:
    if key == "won_bid":
        return {"True": "won", "False": "lost", "": "no-bid"}[found], ""
    if key == "revealed":
        return "card" if found else "no-card", term("order card", found)
    return ("holder", _holder(found, voice)) if key == "holder" else ("number", found)


def _holder(name: str, voice: Voice) -> str:
    return say("nobody") if name == "nobody" else voice.whom(voice.me if name == "me" else name)

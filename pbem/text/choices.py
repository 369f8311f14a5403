"""How each kind of choice is told, and which key makes it otherwise.

Each sentence lacks its full stop, which `review.finished` gives it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pbem.reading.writing import toml_key
from pbem.rules.events.orders import Chose
from pbem.rules.standing import USES, WILD_KEYS, standing_key
from pbem.rules.words import Word
from pbem.text.catalogue import Phrase, Term, say
from pbem.text.grammar import cited, in_quotes, series
from pbem.text.voice import Voice
from pbem.text.words import card_name, some

Option = Sequence[Word]
Naming = Callable[[Option, Voice], str]

_MOST_NAMED = 3
_CARDS = ("tactics", "quests", "rewards")
_PUT = Term("a unit, and where it is put", "{unit} in {area}")
_AIMED_UNDER = {"seasons": "[event]", "tactics": "[[tactic]]"}
_AIMED_BY = {"area": "at", "player": "against", "heroes": "hero", "resource": "resource"}


def _plain(option: Option, voice: Voice) -> str:
    return series(_named(word, voice) for word in option)


def _named(word: Word, voice: Voice) -> str:
    return cited(voice.name(word)) if word.kind in _CARDS else voice.name(word)


def _fighter(option: Option, _: Voice) -> str:
    return some(1, *option)


def _fighters(option: Option, _: Voice) -> str:
    return series(some(1, unit) for unit in option)


def _piece(option: Option, _: Voice) -> str:
    unit, area = option
    return say("{unit} in {area}", unit=some(1, unit), area=area)


def _placing(option: Option, _: Voice) -> str:
    unit, area = option
    return _PUT(unit=some(1, unit), area=area)


def _venture(option: Option, voice: Voice) -> str:
    venture, name = option[0], _named(option[1], voice)
    return name if venture == "quest" else say("a duel with {hero}", hero=name)


def _noun(phrase: Phrase, *slots: str) -> Naming:
    """The option's words fill the slots, in order."""
    return lambda option, voice: phrase(**dict(zip(slots, map(voice.name, option), strict=True)))


class Phrasing(NamedTuple):
    says: Phrase
    """It may take {choice}, {area} and {about}."""
    name: Naming = _plain
    """Makes the {choice}, which is a noun phrase."""
    order: tuple[str, str] | None = None
    """A heading, and a key that may take {area}. None leaves it to a standing order, if any."""
    cases: Mapping[str, Phrase] = {}
    """Sentences of their own, by the option's first word; by "" if the player declined."""
    names_others: bool = True
    """Whether a default is followed by "rather than" and the other options."""


def _yes_or_no(yes: Phrase, no: Phrase, order: tuple[str, str] | None = None) -> Phrasing:
    return Phrasing(yes, order=order, cases={"False": no}, names_others=False)


_HIT = Phrasing(Phrase("In the battle of {area}, {choice} took a hit"), _fighter)

PHRASINGS = {
    "site-stronghold": Phrasing(Phrase("You put your stronghold in {choice}")),
    "deploy": Phrasing(Phrase("You put {choice}"), _placing),
    "place-decoy": Phrasing(Phrase("You hid your decoy in {choice}")),
    "keep-first-hero": Phrasing(Phrase("You kept {choice}")),
    "place-first-hero": Phrasing(Phrase("{About} began in {choice}")),
    "bid": Phrasing(Phrase("You bid {choice}"), order=("[event]", "bid")),
    "break-tie": Phrasing(Phrase("You gave the tie to {choice}"), order=("[event]", "tie_to")),
    "choose-effect": Phrasing(
        Phrase("For {about}, you chose {choice}"),
        lambda option, voice: in_quotes(_plain(option, voice)),
        ("[event]", "choice"),
    ),
    "aim": Phrasing(Phrase("For {about}, you picked {choice}")),
    "play-tactic": Phrasing(
        Phrase("You played {choice}"), cases={"": Phrase("You played no tactics card")}
    ),
    "discard-tactic": Phrasing(Phrase("You discarded {choice}")),
    "take-autumn": Phrasing(Phrase("In autumn you took {choice}")),
    "desert": Phrasing(Phrase("From {area} you lost {choice}"), _fighter),
    "scatter": Phrasing(Phrase("In {area}, {choice} was routed"), _fighter),
    "regroup": Phrasing(Phrase("In the battle of {area}, {choice} stood up"), _fighter),
    "use-defences": _yes_or_no(
        Phrase("In the battle of {area}, you chose to use the defences"),
        Phrase("In the battle of {area}, you chose to keep the defences"),
    ),
    "set-task": Phrasing(
        Phrase("{About} set out from {area}"),
        order=("[[hero]]", "do"),
        cases={
            "heal": Phrase("{About} stayed in {area} to heal"),
            "train": Phrase("{About} stayed in {area} to train"),
            "rest": Phrase("{About} stayed in {area} to rest"),
        },
        names_others=False,
    ),
    "move-hero": Phrasing(
        Phrase("{About} was sent to {choice}"), cases={"": Phrase("{About} was sent nowhere")}
    ),
    "venture": Phrasing(
        Phrase("In {area}, {about} tried {choice}"),
        _venture,
        ("[[hero]]", "then"),
        {"": Phrase("In {area}, {about} tried no quest or duel")},
    ),
    "train": Phrasing(
        Phrase("{About} trained {choice}"), cases={"": Phrase("{About} trained nothing")}
    ),
    "wield": Phrasing(
        Phrase("{About} answered a special with {choice}"),
        _noun(Phrase("the {weapon}"), "weapon"),
        cases={"": Phrase("{About} answered a special with a plain blow")},
    ),
    "hero-retreat": Phrasing(Phrase("{About} fled to {choice}")),
    "hire": Phrasing(
        Phrase("You paid {choice} influence for a hero"),
        order=("[rally-support]", "hire"),
        cases={"0": Phrase("You hired no hero")},
        names_others=False,
    ),
    "keep-hero": Phrasing(Phrase("You kept {choice}"), order=("[rally-support]", "keep")),
    "place-hero": Phrasing(
        Phrase("{About} joined you in {choice}"), order=("[rally-support]", "at")
    ),
    "trade-rewards": _yes_or_no(
        Phrase("You chose to trade rewards for a rune"), Phrase("You chose to keep your rewards")
    ),
    "trade-reward": Phrasing(
        Phrase("You gave up {choice}"), _noun(Phrase("{hero}'s {reward}"), "reward", "hero")
    ),
    "collect": Phrasing(
        Phrase("From {area} you collected {choice}"), order=("[harvest]", "collect.{area}")
    ),
    "develop": Phrasing(
        Phrase("You built {choice}"),
        _noun(Phrase("the {development} development in {area}"), "development", "area"),
        ("[harvest]", "develop"),
        {"": Phrase("You built no development")},
    ),
    "take-title": Phrasing(
        Phrase("You took {choice}"),
        _noun(Phrase("the title of {title} for {number} influence"), "title", "number"),
        ("[acquire-power]", "title"),
        {"": Phrase("You took no title")},
    ),
    "discard-decoy": Phrasing(
        Phrase("You discarded {choice}"),
        _noun(Phrase("the decoy in {area}"), "area"),
        cases={"": Phrase("You discarded no decoy")},
    ),
    "hide-real": Phrasing(
        Phrase("You hid the real rune in {choice}"),
        cases={"": Phrase("You left it to chance where the real rune lies")},
    ),
    "hide-decoy": Phrasing(
        Phrase("You hid the decoy in {choice}"),
        cases={"": Phrase("You left it to chance where the decoy lies")},
    ),
    "hide-token": Phrasing(Phrase("You hid a rune token in {choice}")),
    "choose-card": Phrasing(Phrase("You played {choice}"), lambda option, _: card_name(option[0])),
    "draw-first": Phrasing(Phrase("In the battle of {area}, {choice} drew first"), _fighter),
    "take-rout": Phrasing(Phrase("In the battle of {area}, {choice} took a rout"), _fighter),
    "take-damage": _HIT,
    "take-blow": _HIT,
    "pay-tribute": _HIT._replace(name=_fighters),
    "pick-target": Phrasing(
        Phrase("In the battle of {area}, your special picked {choice}"), _fighter
    ),
    "finish-off": Phrasing(
        Phrase("In the battle of {area}, you chose to finish off {choice}"),
        _fighter,
        cases={"": Phrase("In the battle of {area}, you chose to deal plain damage")},
    ),
    "sacrifice": _yes_or_no(
        Phrase("In the battle of {area}, you chose to sacrifice a unit"),
        Phrase("In the battle of {area}, you chose to make no sacrifice"),
    ),
    "stay-behind": Phrasing(Phrase("For want of room in {area}, you left {choice}"), _piece),
    "starve": Phrasing(Phrase("In {area}, {choice} starved"), _fighter),
    "crowd": Phrasing(Phrase("With {area} full, you lost {choice}"), _fighter),
    "send-back": Phrasing(Phrase("With {area} full, {choice} fell back"), _fighter),
    "retreat": Phrasing(Phrase("From {area} you retreated to {choice}")),
    "choose-dial": Phrasing(Phrase("You recruited from {choice}"), order=("[recruit]", "dials")),
    "place-recruit": Phrasing(
        Phrase("You placed {choice}"),
        _placing,
        ("[recruit]", "at"),
        names_others=False,
    ),
    "take-offer": Phrasing(
        Phrase("From the city in {area} you took {choice}"),
        order=("[rally-support]", "take.{area}"),
    ),
    "build": Phrasing(
        Phrase("You built {choice}"),
        _noun(Phrase("a stronghold in {area}"), "area"),
        ("[fortify]", "build"),
        {"": Phrase("You built no stronghold")},
    ),
    "give-up-to-build": Phrasing(
        Phrase("To build another, you gave up {choice}"),
        _noun(Phrase("the stronghold in {area}"), "area"),
        ("[fortify]", "give_up"),
        {"": Phrase("You gave up no stronghold")},
    ),
    "raze": _yes_or_no(
        Phrase("You chose to raze the stronghold in {area}"),
        Phrase("You chose not to raze the stronghold in {area}"),
    ),
    "give-up-to-hold": Phrasing(
        Phrase("To hold the stronghold in {area}, you gave up {choice}"),
        _noun(Phrase("the one in {area}"), "area"),
        cases={"": Phrase("You gave up no stronghold to hold the one in {area}")},
    ),
    "repair": Phrasing(
        Phrase("You repaired {choice}"),
        _noun(Phrase("the stronghold in {area}"), "area"),
        ("[fortify]", "repair"),
        {"": Phrase("You repaired nothing")},
    ),
    "take-up-runes": Phrasing(
        Phrase("You took up {choice}"),
        _noun(Phrase("the rune tokens of {one} and {other}"), "one", "other"),
        ("[fortify]", "runes"),
        {"": Phrase("You took up no rune tokens")},
    ),
    "swap-runes": _yes_or_no(
        Phrase("You put the tokens back swapped"),
        Phrase("You put the tokens back as they were"),
        ("[fortify]", "swap"),
    ),
}
_FOR_THE_WILD = {
    "lose_first": Phrase("For the wild units in {area}, you chose that {choice} be harmed first"),
    "rout_first": Phrase("For the wild units in {area}, you chose that {choice} give way first"),
    "draw_first": Phrase("For the wild units in {area}, you chose that {choice} draw first"),
    "target_first": Phrase("For the wild units in {area}, you aimed a special at {choice}"),
    "retreat_to": Phrase("For the wild units in {area}, you chose a retreat to {choice}"),
}


def told(chose: Chose, voice: Voice) -> str:
    """Where a default had few alternatives, it names them."""
    phrasing, choice = PHRASINGS[chose.question], chose.choice
    says = phrasing.cases.get(choice[0] if choice else "", phrasing.says)
    if chose.key in WILD_KEYS.values():
        says = _FOR_THE_WILD[USES[chose.key].stands_for]
    name = phrasing.name(choice, voice) if choice else ""
    sentence = says(choice=name, area=chose.area, about=voice.name(chose.about))
    if not (chose.source == "default" and choice and phrasing.names_others):
        return sentence
    others = dict.fromkeys(phrasing.name(option, voice) for option in chose.others if option)
    if not 0 < len(others) <= _MOST_NAMED:
        return sentence
    return say("{sentence}, rather than {others}", sentence=sentence, others=series(others, "or"))


def way_to_change(chose: Chose) -> tuple[str, str]:
    """The heading and key of the order that makes this choice. Both are empty if none could.

    No value goes with them: the default was the best that pbem knew, so any other is bad advice.
    """
    # A preference names a type of unit, so it cannot pick between two of one type.
    if all(_ids(other) == _ids(chose.choice) for other in chose.others):
        return "", ""
    if order := PHRASINGS[chose.question].order:
        return order[0], order[1].format(area=toml_key(chose.area))
    if chose.question == "aim" and (heading := _AIMED_UNDER.get(chose.about.kind)):
        return heading, _AIMED_BY[chose.choice[0].kind]
    key = standing_key(chose.question)
    return ("[standing]", key) if key else ("", "")


def _ids(option: Option) -> list[Word]:
    return [word for word in option if word.kind != "state"]

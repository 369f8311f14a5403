"""How each kind of choice is told, and what to write to make it otherwise.

Each sentence lacks its full stop, which `review.finished` gives it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pbem.reading.writing import inline, toml_key
from pbem.rules.events.orders import Chose
from pbem.rules.standing import USES, is_policy, standing_key
from pbem.rules.words import Word
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import in_quotes, series
from pbem.text.voice import Voice
from pbem.text.words import card_name, some

Option = Sequence[Word]
Naming = Callable[[Option, Voice], str]
Order = Callable[[Option, str], tuple[str, str]]
"""From an option and an area, the TOML that picks it: a heading, and a line to go under it."""

_MOST_NAMED = 3


def _plain(option: Option, voice: Voice) -> str:
    return series(map(voice.name, option))


def _fighter(option: Option, _: Voice) -> str:
    return some(1, *option)


def _fighters(option: Option, _: Voice) -> str:
    return series(some(1, unit) for unit in option)


def _piece(option: Option, _: Voice) -> str:
    unit, area = option
    return say("{unit} in {area}", unit=some(1, unit), area=area)


def _venture(option: Option, voice: Voice) -> str:
    venture, name = option[0], voice.name(option[1])
    return name if venture == "quest" else say("a duel with {hero}", hero=name)


def _noun(phrase: Phrase, *slots: str) -> Naming:
    """The option's words fill the slots, in order."""
    return lambda option, voice: phrase(**dict(zip(slots, map(voice.name, option), strict=True)))


def _set(table: str, key: str, words: slice = slice(None)) -> Order:
    def order(option: Option, area: str) -> tuple[str, str]:
        values = [_value(word) for word in option[words]]
        value = inline(values[0] if len(values) == 1 else values)
        return f"[{table}]", f"{key.format(area=toml_key(area))} = {value}"

    return order


def _value(word: Word) -> object:
    if word.kind == "flag":
        return word == "True"
    return int(word) if word.kind == "number" else str(word)


def _standing(key: str) -> Order:
    def order(option: Option, _: str) -> tuple[str, str]:
        first = option[0] if option else "none"
        if is_policy(key):
            value = inline("always" if option and first != "False" else "never")
        else:
            value = inline([first] if USES[key].is_list else first)
        return "[standing]", f"{key} = {value}"

    return order


class Phrasing(NamedTuple):
    says: Phrase
    """It may take {choice}, {area} and {about}."""
    name: Naming = _plain
    """Makes the {choice}, which is a noun phrase."""
    order: Order | None = None
    """None leaves it to the standing order that answers the question, if any does."""
    cases: Mapping[str, Phrase] = {}
    """Sentences of their own, by the option's first word; by "" if the player declined."""
    names_others: bool = True
    """Whether a default is followed by "rather than" and the other options."""
    turns_on: int = 0
    """Which of an option's words its order picks."""


def _yes_or_no(yes: Phrase, no: Phrase, order: Order | None = None) -> Phrasing:
    return Phrasing(yes, order=order, cases={"False": no}, names_others=False)


_HIT = Phrasing(Phrase("In the battle of {area}, {choice} took a hit"), _fighter)

PHRASINGS = {
    "site-stronghold": Phrasing(Phrase("You put your stronghold in {choice}")),
    "deploy": Phrasing(Phrase("You put {choice}"), _piece),
    "place-decoy": Phrasing(Phrase("You hid your decoy in {choice}")),
    "keep-first-hero": Phrasing(Phrase("You kept {choice}")),
    "place-first-hero": Phrasing(Phrase("{About} began in {choice}")),
    "bid": Phrasing(Phrase("You bid {choice}"), order=_set("event", "bid")),
    "break-tie": Phrasing(Phrase("You gave the tie to {choice}"), order=_set("event", "tie_to")),
    "choose-effect": Phrasing(
        Phrase("For {about}, you chose {choice}"),
        lambda option, voice: in_quotes(_plain(option, voice)),
        _set("event", "choice"),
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
        order=lambda *_: ("[[hero]]", 'do = "move"'),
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
        _set("[hero]", "then", slice(1)),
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
        order=_set("rally-support", "hire"),
        cases={"0": Phrase("You hired no hero")},
        names_others=False,
    ),
    "keep-hero": Phrasing(Phrase("You kept {choice}"), order=_set("rally-support", "keep")),
    "place-hero": Phrasing(
        Phrase("{About} joined you in {choice}"), order=_set("rally-support", "at")
    ),
    "trade-rewards": _yes_or_no(
        Phrase("You chose to trade rewards for a rune"), Phrase("You chose to keep your rewards")
    ),
    "trade-reward": Phrasing(
        Phrase("You gave up {choice}"), _noun(Phrase("{hero}'s {reward}"), "reward", "hero")
    ),
    "collect": Phrasing(
        Phrase("From {area} you collected {choice}"), order=_set("harvest", "collect.{area}")
    ),
    "develop": Phrasing(
        Phrase("You built {choice}"),
        _noun(Phrase("the {development} development in {area}"), "development", "area"),
        _set("harvest", "develop", slice(1)),
        {"": Phrase("You built no development")},
    ),
    "take-title": Phrasing(
        Phrase("You took {choice}"),
        _noun(Phrase("the title of {title} for {number} influence"), "title", "number"),
        _set("acquire-power", "title", slice(1)),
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
    "hide-token": Phrasing(Phrase("You hid a token, picked by chance, in {choice}")),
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
    "choose-dial": Phrasing(Phrase("You recruited from {choice}"), order=_set("recruit", "dials")),
    "place-recruit": Phrasing(
        Phrase("You placed {choice}"),
        _piece,
        lambda piece, _: ("[recruit]", f"at = {inline(piece[1:])}"),
        names_others=False,
        turns_on=1,
    ),
    "take-offer": Phrasing(
        Phrase("From the city in {area} you took {choice}"),
        order=_set("rally-support", "take.{area}"),
    ),
    "build": Phrasing(
        Phrase("You built {choice}"),
        _noun(Phrase("a stronghold in {area}"), "area"),
        _set("fortify", "build"),
        {"": Phrase("You built no stronghold")},
    ),
    "repair": Phrasing(
        Phrase("You repaired {choice}"),
        _noun(Phrase("the stronghold in {area}"), "area"),
        _set("fortify", "repair"),
        {"": Phrase("You repaired nothing")},
    ),
    "take-up-runes": Phrasing(
        Phrase("You took up {choice}"),
        _noun(Phrase("the rune tokens of {one} and {other}"), "one", "other"),
        _set("fortify", "runes"),
        {"": Phrase("You took up no rune tokens")},
    ),
    "swap-runes": _yes_or_no(
        Phrase("You put the tokens back swapped"),
        Phrase("You put the tokens back as they were"),
        _set("fortify", "swap"),
    ),
}


def told(chose: Chose, voice: Voice) -> str:
    """Where a default had few alternatives, it names them."""
    phrasing, choice = PHRASINGS[chose.question], chose.choice
    says = phrasing.cases.get(choice[0] if choice else "", phrasing.says)
    name = phrasing.name(choice, voice) if choice else ""
    sentence = says(choice=name, area=chose.area, about=voice.name(chose.about))
    if not (chose.source == "default" and choice and phrasing.names_others):
        return sentence
    others = dict.fromkeys(phrasing.name(option, voice) for option in chose.others if option)
    if not 0 < len(others) <= _MOST_NAMED:
        return sentence
    return say("{sentence}, rather than {others}", sentence=sentence, others=series(others, "or"))


def way_to_change(chose: Chose) -> tuple[str, str]:
    """A heading and a line that would pick another option. Both are empty if none would."""
    phrasing, key = PHRASINGS[chose.question], standing_key(chose.question)
    order = phrasing.order or (_standing(key) if key else None)
    if not (order and chose.others):
        return "", ""
    word = slice(phrasing.turns_on, phrasing.turns_on + 1)
    other = min(chose.others, key=lambda option: (option[word] == chose.choice[word], not option))
    change = order(other, chose.area)
    # A preference names a type of unit, so it cannot pick between two of one type.
    return ("", "") if chose.choice and change == order(chose.choice, chose.area) else change

"""How each kind of choice is told, and what to write to make it otherwise."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbem.reading.spelling import series
from pbem.reading.writing import inline, toml_key
from pbem.rules.events.orders import Chose
from pbem.text.voice import Voice
from pbem.text.words import card_name, one, spaced

Option = Sequence[str]


class Phrasing(NamedTuple):
    """`says` takes {choice}, {area} and {about}. `name` is given titles in place of cards' ids.

    `order` is the TOML that would pick another option.
    """

    says: str
    name: Callable[[Option], str]
    order: Callable[[Option, str], str] | None = None


def _fighter(option: Option) -> str:
    return one(" ".join([*filter(None, option[1:]), spaced(option[0])]))


def _plain(option: Option) -> str:
    return series(option) or "none"


def _piece(option: Option) -> str:
    return f"{one(spaced(option[0]))} in {option[1]}"


def _either(yes: str, no: str) -> Callable[[Option], str]:
    return lambda option: yes if option == ["True"] else no


def _prefer(key: str) -> Callable[[Option, str], str]:
    return lambda option, _: f"[standing] {key} = {inline(option[:1] or ['none'])}"


def _policy(key: str) -> Callable[[Option, str], str]:
    def order(option: Option, _: str) -> str:
        return f"[standing] {key} = {inline('never' if option in ([], ['False']) else 'always')}"

    return order


def _set(table: str, key: str) -> Callable[[Option, str], str]:
    def order(option: Option, area: str) -> str:
        value = inline(option[0] if len(option) == 1 else option)
        return f"[{table}] {key.format(area=toml_key(area))} = {value}"

    return order


_LOSE = Phrasing("In the battle of {area}, {choice} took a hit", _fighter, _prefer("lose_first"))


def _or(nothing: str, pattern: str = "{0}") -> Callable[[Option], str]:
    return lambda option: pattern.format(*option) if option else nothing


def _number(table: str, key: str) -> Callable[[Option, str], str]:
    return lambda option, _: f"[{table}] {key} = {option[0]}"


PHRASINGS = {
    "site-stronghold": Phrasing("You put your stronghold in {choice}", _plain),
    "deploy": Phrasing("You put {choice}", _piece),
    "place-decoy": Phrasing("You hid your decoy in {choice}", _plain),
    "keep-first-hero": Phrasing("You kept {choice}", _plain),
    "place-first-hero": Phrasing("{about} began in {choice}", _plain),
    "bid": Phrasing("You bid {choice}", _plain, _number("event", "bid")),
    "break-tie": Phrasing("You gave the tie to {choice}", _plain, _set("event", "tie_to")),
    "choose-effect": Phrasing(
        "For {about}, you chose {choice}",
        lambda option: f'"{spaced(option[0])}"',
        _set("event", "choice"),
    ),
    "aim": Phrasing("For {about}, you picked {choice}", _plain),
    "play-tactic": Phrasing("You played {choice}", _plain),
    "discard-tactic": Phrasing("You discarded {choice}", _plain, _prefer("discard_first")),
    "take-autumn": Phrasing("In autumn you took {choice}", _plain, _set("standing", "autumn")),
    "desert": Phrasing("From {area} you lost {choice}", _fighter, _prefer("starve_first")),
    "scatter": Phrasing("In {area}, {choice} was routed", _fighter, _prefer("rout_first")),
    "regroup": Phrasing(
        "In the battle of {area}, {choice} stood up", _fighter, _prefer("regroup_first")
    ),
    "use-defences": Phrasing(
        "In the battle of {area}, you chose {choice}",
        _either("to use the defences", "to keep the defences"),
        _policy("defences"),
    ),
    "set-task": Phrasing(
        "{about} stayed in {area} to {choice}", _plain, lambda *_: '[[hero]] do = "move"'
    ),
    "move-hero": Phrasing("{about} was sent to {choice}", _plain),
    "venture": Phrasing(
        "In {area}, {about} tried {choice}",
        lambda o: (
            "no quest or duel" if not o else o[1] if o[0] == "quest" else f"a duel with {o[1]}"
        ),
        lambda o, _: f"[[hero]] then = {inline(o[0])}",
    ),
    "train": Phrasing("{about} trained {choice}", _or("nothing"), _prefer("train_first")),
    "wield": Phrasing(
        "{about} answered a special with {choice}",
        _or("a plain blow", "the {0}"),
        _prefer("wield_first"),
    ),
    "hero-retreat": Phrasing("{about} fled to {choice}", _plain, _prefer("retreat_to")),
    "hire": Phrasing(
        "You {choice}",
        lambda o: "hired no hero" if o == ["0"] else f"paid {o[0]} influence for a hero",
        _number("rally-support", "hire"),
    ),
    "keep-hero": Phrasing("You kept {choice}", _plain, _set("rally-support", "keep")),
    "place-hero": Phrasing("{about} joined you in {choice}", _plain, _set("rally-support", "at")),
    "trade-rewards": Phrasing(
        "You chose {choice}",
        _either("to trade rewards for a rune", "to keep your rewards"),
        _policy("trade_rewards"),
    ),
    "trade-reward": Phrasing("You gave up {choice}", _or("", "{1}'s {0}"), _prefer("trade_first")),
    "collect": Phrasing(
        "From {area} you collected {choice}", _plain, _set("harvest", "collect.{area}")
    ),
    "develop": Phrasing(
        "You built {choice}",
        lambda o: f"the {spaced(o[0])} development in {o[1]}" if o else "no development",
        lambda option, area: _set("harvest", "develop")(option[:1], area),
    ),
    "take-title": Phrasing(
        "You took {choice}",
        _or("no title", "the title of {0} for {1} influence"),
        lambda option, area: _set("acquire-power", "title")(option[:1], area),
    ),
    "discard-decoy": Phrasing(
        "You discarded {choice}", _or("no decoy", "the decoy in {0}"), _prefer("discard_decoys")
    ),
    "hide-real": Phrasing("You hid the real rune in {choice}", _plain),
    "hide-decoy": Phrasing("You hid the decoy in {choice}", _plain),
    "hide-token": Phrasing(
        "You hid a token, picked by chance, in {choice}", _plain, _prefer("hide_in")
    ),
    "choose-card": Phrasing("You played {choice}", lambda option: card_name(option[0])),
    "draw-first": Phrasing(
        "In the battle of {area}, {choice} drew first", _fighter, _prefer("draw_first")
    ),
    "take-rout": Phrasing(
        "In the battle of {area}, {choice} took a rout", _fighter, _prefer("rout_first")
    ),
    "take-damage": _LOSE,
    "take-blow": _LOSE,
    "pay-tribute": _LOSE._replace(name=lambda paid: series(one(spaced(unit)) for unit in paid)),
    "pick-target": Phrasing(
        "In the battle of {area}, your special picked {choice}", _fighter, _prefer("target_first")
    ),
    "finish-off": Phrasing(
        "In the battle of {area}, you chose {choice}",
        lambda option: f"to finish off {_fighter(option)}" if option else "to deal plain damage",
        _policy("finish_off"),
    ),
    "sacrifice": Phrasing(
        "In the battle of {area}, you chose {choice}",
        _either("to sacrifice a unit", "to make no sacrifice"),
        _policy("sacrifice"),
    ),
    "stay-behind": Phrasing(
        "For want of room in {area}, you left {choice}", _piece, _prefer("stay_first")
    ),
    "starve": Phrasing("In {area}, {choice} starved", _fighter, _prefer("starve_first")),
    "crowd": Phrasing("With {area} full, you lost {choice}", _fighter, _prefer("starve_first")),
    "send-back": Phrasing("With {area} full, {choice} fell back", _fighter, _prefer("rout_first")),
    "retreat": Phrasing("From {area} you retreated to {choice}", _plain, _prefer("retreat_to")),
    "choose-dial": Phrasing("You recruited from {choice}", _plain, _set("recruit", "dials")),
    "place-recruit": Phrasing(
        "You placed {choice}", _piece, lambda piece, _: f"[recruit] at = {inline(piece[1:])}"
    ),
    "take-offer": Phrasing(
        "From the city in {area} you took {choice}", _plain, _set("rally-support", "take.{area}")
    ),
    "build": Phrasing(
        "You built {choice}",
        lambda option: f"a stronghold in {option[0]}" if option else "no stronghold",
        _set("fortify", "build"),
    ),
    "repair": Phrasing(
        "You repaired {choice}",
        lambda option: f"the stronghold in {option[0]}" if option else "nothing",
        _set("fortify", "repair"),
    ),
    "take-up-runes": Phrasing(
        "You took up {choice}",
        lambda option: f"the rune tokens of {series(option)}" if option else "no rune tokens",
        _set("fortify", "runes"),
    ),
    "swap-runes": Phrasing(
        "You put the tokens back {choice}",
        _either("swapped", "as they were"),
        lambda option, _: f"[fortify] swap = {option[0].lower()}",
    ),
}


_TOO_WORDY = ("set-task", "place-recruit", "hire")


def told(chose: Chose, voice: Voice) -> str:
    """The choice, with no full stop. Where there were few alternatives, it names them."""
    phrasing = PHRASINGS[chose.question]

    def name(option: Option) -> str:
        return phrasing.name([voice.titled(word) for word in option])

    about = voice.titled(chose.about)
    text = voice.opening(
        phrasing.says.format(choice=name(chose.choice), area=chose.area, about=about)
    )
    others = list(dict.fromkeys(name(option) for option in chose.others if option))
    listable = chose.choice and 0 < len(others) <= 3 and chose.question not in _TOO_WORDY
    if chose.source == "default" and listable:
        text += f", rather than {series(others, 'or')}"
    return text


def way_to_change(chose: Chose) -> str:
    order = PHRASINGS[chose.question].order
    others = [option for option in chose.others if option[:1] != chose.choice[:1]] or [
        *chose.others
    ]
    others.sort(key=lambda option: not option)
    if chose.question == "place-recruit":
        others = [option for option in chose.others if option[1] != chose.choice[1]] or others
    if not (order and others):
        return ""
    change = order(others[0], chose.area)
    # A preference names a type of unit, so it cannot pick between two of one type.
    return "" if chose.choice and change == order(chose.choice, chose.area) else change

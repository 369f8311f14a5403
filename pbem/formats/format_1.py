"""The steps from format 1. They describe files that exist, so they never follow the rules' code."""

from itertools import chain, repeat
from typing import Any

from pbem.reading.problems import in_english

Stored = dict[str, Any]

# What each part of an option or a value is. The last kind repeats, and the rest are areas.
_OPTIONS = {
    ("unit", "state"): (
        "draw-first take-rout take-damage take-blow pick-target finish-off regroup "
        "starve crowd send-back scatter desert"
    ),
    ("unit", "area"): "deploy stay-behind place-recruit",
    ("unit",): "pay-tribute",
    ("flag",): "sacrifice use-defences trade-rewards swap-runes",
    ("number",): "bid hire",
    ("player",): "break-tie",
    ("choice",): "choose-effect",
    ("order card",): "choose-card",
    ("offer",): "take-autumn take-offer",
    ("resource",): "collect choose-dial",
    ("tactics",): "play-tactic discard-tactic",
    ("heroes",): "keep-first-hero keep-hero next-hero",
    ("task",): "set-task",
    ("attribute",): "train",
    ("rewards", "heroes"): "trade-reward wield",
    ("development", "area"): "develop",
    ("titles", "number"): "take-title",
}
_UNMET = {
    ("heroes", "area"): "hero hero.do hero.then hero.to march.heroes setup.hero",
    ("heroes", "attribute"): "hero.train",
    ("area", "unit"): "setup.place recruit.place",
    ("tactics",): "tactic",
    ("choice",): "event.choice",
    ("resource",): "recruit.dials",
    ("development",): "harvest.develop",
    ("titles", "number"): "acquire-power.title",
}
_KINDS = {
    name: kinds for kinds, names in [*_OPTIONS.items(), *_UNMET.items()] for name in names.split()
}
_DECK_NAMED = {
    "event-began": ("card", "seasons"),
    "tactic-played": ("card", "tactics"),
    "quest-done": ("quest", "quests"),
    "power-used": ("reward", "rewards"),
}


def record_with_formats(record: Stored) -> Stored:
    return record | {"link": dict(record["link"], formats={"events": 1})}


def events_with_ids(events: list[Stored]) -> list[Stored]:
    """Format 1 kept problems as English, and did not say what kind of thing a word names."""
    migrated = []
    decks: dict[str, str] = {}
    for event in events:
        match event["kind"]:
            case "orders-rejected" | "orders-repaired":
                key = "problems" if "problems" in event else "repairs"
                event = event | {key: [in_english(text)._asdict() for text in event[key]]}
            case "chose" if "kinds" not in event:
                options = [_kinds_in(o, event, events) for o in (event["choice"], *event["others"])]
                about = (
                    decks.get(event["about"], "heroes") if event["rule"][0] in "KY" else "heroes"
                )
                kinds = {"choice": options[0], "others": options[1:], "about": about}
                event = event | {"kinds": kinds}
            case "unmet" if "kinds" not in event:
                name = "collect" if event["reason"] == "not-yielded" else event["key"]
                event = event | {"kinds": {"value": _spread(name, event["value"])}}
            case kind if kind in _DECK_NAMED:
                key, deck = _DECK_NAMED[kind]
                decks[event[key]] = deck
        migrated.append(event)
    return migrated


def _kinds_in(option: list[str], chose: Stored, events: list[Stored]) -> list[str]:
    match chose["question"], option:
        case "venture", [venture, _]:
            return ["venture", "quests" if venture == "quest" else "heroes"]
        case "wield", ["ability"]:
            return ["ability"]
        case "aim", _:
            return [_aimed_at(chose["choice"][0], events)]
    return _spread(chose["question"], option)


def _aimed_at(target: str, events: list[Stored]) -> str:
    if target in ("food", "wood", "ore"):
        return "resource"
    for key, kind in (("player", "player"), ("hero", "heroes")):
        if any(event.get(key) == target for event in events):
            return kind
    return "area"


def _spread(name: str, words: list[str]) -> list[str]:
    kinds = _KINDS.get(name, ("area",))
    return [kind for kind, _ in zip(chain(kinds, repeat(kinds[-1])), words, strict=False)]

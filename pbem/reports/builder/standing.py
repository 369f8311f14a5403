"""The standing orders. Each starts as it is `now`, and is written only if the player changes it."""

from collections.abc import Iterator

from pbem.pack.terms import ATTRIBUTES, NEUTRAL
from pbem.reading.tables import plain
from pbem.reports.builder.controls import (
    Control,
    cards,
    group,
    option,
    people,
    pick,
    places,
    rank,
    section,
    words,
)
from pbem.reports.builder.season import occasions
from pbem.text.voice import Voice

_POLICIES = [option("Always", "always"), option("Never", "never")]


def standing_section(voice: Voice) -> Control:
    kept = plain(voice.view.me.standing)

    def as_it_stands(control: Control) -> Control:
        if control and (now := kept.get(control["key"][0])):
            control |= {"now": now, "unset": [] if control["kind"] == "rank" else "default"}
        return control

    topics = {"In battle": _battle, "The realm": _realm, "Heroes and runes": _heroes_and_runes}
    fields = [
        group(title, map(as_it_stands, controls(voice)), folded=True)
        for title, controls in topics.items()
    ]
    return section("Standing orders", "standing", fields, hint="They last until you change them.")


def _units(voice: Voice, own: bool) -> list[Control]:
    view = voice.view
    sides = {p.faction for name, p in view.players.items() if (name == view.viewer) == own}
    return words(name for name, unit in view.pack.units.items() if unit.side in {*sides, NEUTRAL})


def _battle(voice: Voice) -> Iterator[Control]:
    view, mine = voice.view, _units(voice, own=True)
    yield rank("Lose first", "lose_first", mine)
    yield rank("Rout first", "rout_first", mine)
    yield rank("Draw first", "draw_first", mine)
    yield rank("Stand up first", "regroup_first", mine)
    yield rank("Pick off first", "target_first", _units(voice, own=False))
    yield rank("Retreat to", "retreat_to", places(view.areas))
    yield rank("Play these cards every time", "tactic", _habits(voice))
    own = [unit for unit in view.pack.units.values() if unit.side in (view.me.faction, NEUTRAL)]
    verbs = {effect.do for unit in own for effect in unit.special}
    if "sacrifice" in verbs:
        yield pick("Sacrifice a unit to deal damage", "sacrifice", _POLICIES, "Default")
    if "finish" in verbs:
        yield pick("Finish off weakened units", "finish_off", _POLICIES, "Default")
    if view.faction(view.viewer).defences_spent:
        yield pick("Spend a stronghold's defences", "defences", _POLICIES, "Default")


def _habits(voice: Voice) -> list[Control]:
    view, options = voice.view, []
    for name in dict.fromkeys(view.me.tactics):
        card = view.pack.tactics[name]
        for when in occasions(card.when) if card.is_for_battle else ():
            label = f"{voice.card(name, 'tactics')}, w{when['label'][1:]}"
            options.append(option(label, {"card": name, "when": [when["value"]]}))
    for order in plain(view.me.standing.tactic or []):
        if all(order != offered["value"] for offered in options):
            options.append(option(f"{voice.card(order['card'], 'tactics')}, as ordered", order))
    return options


def _realm(voice: Voice) -> Iterator[Control]:
    view, mine = voice.view, _units(voice, own=True)
    autumn = [option("2 influence", "influence"), option("A tactics card", "tactics")]
    yield pick("In autumn, take", "autumn", autumn, "Default")
    yield rank("Starve first", "starve_first", mine)
    yield rank("Stay behind first, for want of room", "stay_first", mine)
    yield rank("Discard first", "discard_first", cards(voice, "tactics", view.me.tactics))
    yield rank("As Archmage, give ties to", "favour", people(view.in_play))


def _heroes_and_runes(voice: Voice) -> Iterator[Control]:
    view = voice.view
    carried = [r for hero in view.company(view.viewer).values() for r in hero.shown + hero.rewards]
    rewards = cards(voice, "rewards", carried)
    free = [c for c, area in view.areas.items() if area.owner in ("", view.viewer)]
    decoys = [code for code, area in view.realm(view.viewer).items() if area.rune == "decoy"]
    yield rank("Train first", "train_first", words(ATTRIBUTES))
    yield rank("Answer a duel's special with", "wield_first", rewards + words(["ability", "none"]))
    yield pick("As Champion, trade rewards for a rune", "trade_rewards", _POLICIES, "Default")
    yield rank("Trade first", "trade_first", rewards)
    yield rank("Hide new tokens in, chance saying which", "hide_in", places(free))
    yield rank("Hide a new real rune in", "hide_real", places(free))
    yield rank("Hide a new decoy in", "hide_decoy", places(free))
    yield rank("On gaining a rune, discard", "discard_decoys", places(decoys) + words(["none"]))

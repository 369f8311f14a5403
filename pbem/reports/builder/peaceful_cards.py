"""The choices of the order cards that do not march."""

from collections.abc import Iterator
from itertools import combinations

from pbem.pack.content import City
from pbem.pack.terms import ATTRIBUTES, RESOURCES
from pbem.reading.fields import LARGEST_COUNT
from pbem.reports.builder.controls import (
    Control,
    cards,
    group,
    number,
    option,
    pick,
    places,
    rank,
    section,
    terms,
)
from pbem.reports.prospects import Prospects
from pbem.rules import economy
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.text import card_text
from pbem.text.voice import Voice
from pbem.text.words import count, roster, spaced, titled


def card_sections(voice: Voice, prospects: Prospects) -> Iterator[Control]:
    played = voice.view.me.played
    lucky = bool(prospects.hoped.boon(voice.view.viewer, "supremacy"))
    for card in in_hand(played):
        if fields := _FIELDS.get(card):
            supreme, aid = has_supremacy(card, played), prospects.only_with("supremacy")
            yield section(
                titled(card),
                card,
                fields(voice, supreme or lucky),
                cards=[card],
                hint=f"It has supremacy {aid}." * (bool(aid) and not supreme),
            )


def _harvest(voice: Voice, supreme: bool) -> Iterator[Control]:
    view = voice.view
    strongholds = view.strongholds(view.viewer) if supreme else []
    for code in strongholds:
        if view.areas[code].development == "resources":
            yields = terms("resource", +view.areas[code].yields)
            yield pick(f"Collect from {code}", ["collect", code], yields, "Default")
    if bare := [code for code in strongholds if not view.areas[code].development]:
        site = [pick("At", "at", places(bare), "Default")]
        texts = card_text.developments(view.faction(view.viewer))
        kinds = [option(spaced(k).capitalize(), k, note=t, fields=site) for k, t in texts.items()]
        yield pick("Build, for 1 wood", "develop", kinds, "Nothing")


def _recruit(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    dials = [
        option(f"{dial.capitalize()}: {roster(economy.levy(view, me, [dial])) or 'nobody'}", dial)
        for dial in RESOURCES
    ]
    yield rank("Two dials" if supreme else "One dial", "dials", dials, most=1 + supreme)
    if len(strongholds := view.strongholds(me)) > 1:
        yield rank("Fill these first", "at", places(strongholds))
        levy = economy.levy(view, me, RESOURCES).items()
        exact = [
            group(
                f"In {voice.place(code)}",
                (number(spaced(u).capitalize(), ["place", code, u], n, pool=u) for u, n in levy),
            )
            for code in strongholds
        ]
        yield group("Place them exactly", exact, folded=True)


def _rally_support(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    for code, area in view.realm(me).items():
        if area.city:
            yield pick(f"From {voice.place(code)}", ["take", code], _offers(area.city), "Default")
    if supreme and economy.bar_to_hiring(view, me) in ("", "cannot-pay"):
        heroes = cards(voice, "heroes", economy.hireable(view, me))
        for hero in heroes:
            card = view.pack.heroes[hero["value"]]
            hero["label"] += f" {'/'.join(str(getattr(card, which)) for which in ATTRIBUTES)}"
        wishes = [
            rank("Keep the first of these that is shown", "keep", heroes),
            rank("The hero joins at", "at", places(view.strongholds(me)), most=1),
        ]
        offers = [option(f"Pay {paid} to see {paid}", paid, fields=wishes) for paid in (1, 2, 3)]
        yield pick("Hire a hero", "hire", offers, "No")


def _offers(city: City) -> list[Control]:
    return [
        option(roster(city.units) or "No units", "units"),
        option(count(city.tactics, "tactics card"), "tactics"),
        option(f"{city.influence} influence", "influence"),
        option(count(city.quests, "quest"), "quests"),
    ]


def _acquire_power(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, titles = voice.view, []
    purse = view.me.influence + economy.spaces(view, view.viewer)["influence"]
    for name, title in view.pack.titles.items() if supreme else ():
        hint = f"As things stand you will have {purse}. Left empty: one more than the price."
        titles.append(
            option(
                f"{voice.card(name, 'titles')} (price {economy.price(view, name)})",
                name,
                note=card_text.title_text(title.effects),
                fields=[
                    number(
                        "Pay", "pay", LARGEST_COUNT, least=economy.price(view, name) + 1, hint=hint
                    )
                ],
            )
        )
    yield pick("Take a title", "title", titles, "None")


def _fortify(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    mine = list(view.realm(me))
    # The season may yet move a dial, so the cost is left for `check` to judge.
    sites = [c for c in mine if economy.bar_to_building(view, me, c) in ("", "cannot-pay-to-build")]
    ruins = [c for c in mine if economy.bar_to_repair(view, me, c) in ("", "cannot-pay-to-repair")]
    have = f"You have {view.me.dials['wood']} wood and {view.me.dials['ore']} ore."
    yield pick("Build, for 1 wood and 1 ore", "build", places(sites), "Nothing", hint=have)
    yield pick("Repair, for 1 ore", "repair", places(ruins), "Nothing")
    if any(not economy.bar_to_moving_runes(view, me, pair) for pair in combinations(mine, 2)):
        tokens = [option(f"{c} ({view.areas[c].rune or 'no token'})", c, area=c) for c in mine]
        two = [rank("The two areas", "runes", tokens, most=2, least=2)]
        ways = [
            option(label, swap, fields=two, needs=["runes"], lacking="Pick two areas.")
            for label, swap in (("Swap two", True), ("Only pretend to", False))
        ]
        yield pick("Rune tokens", "swap", ways, "Leave them")


_FIELDS = {
    "harvest": _harvest,
    "recruit": _recruit,
    "rally-support": _rally_support,
    "acquire-power": _acquire_power,
    "fortify": _fortify,
}

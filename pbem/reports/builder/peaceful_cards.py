"""The choices of the order cards that do not march."""

from collections.abc import Iterator
from itertools import combinations

from pbem.pack.content import City
from pbem.pack.terms import ATTRIBUTES, RESOURCES
from pbem.reading.fields import LARGEST_COUNT
from pbem.reports.builder.controls import (
    Control,
    group,
    number,
    option,
    pick,
    places,
    rank,
    section,
    terms,
    unit_count,
)
from pbem.reports.prospects import Prospects
from pbem.rules import economy
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.text import card_text
from pbem.text.builder import card_labels as labels
from pbem.text.builder.common_labels import DEFAULT, NOTHING
from pbem.text.catalogue import capital
from pbem.text.grammar import noted
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, cards_of, cost, roster


def card_sections(voice: Voice, prospects: Prospects) -> Iterator[Control]:
    played = voice.view.me.played
    lucky = bool(prospects.hoped.boon(voice.view.viewer, "supremacy"))
    for card in in_hand(played):
        if fields := _FIELDS.get(card):
            supreme, aid = has_supremacy(card, played), prospects.cards_granting("supremacy")
            yield section(
                term("order card", card),
                card,
                fields(voice, supreme or lucky),
                cards=[card],
                hint=labels.SUPREMACY_WITH(cards=aid) if aid and not supreme else "",
            )


def _harvest(voice: Voice, supreme: bool) -> Iterator[Control]:
    view = voice.view
    strongholds = view.strongholds(view.viewer) if supreme else []
    for code in strongholds:
        if view.areas[code].development == "resources":
            yields = terms("resource", +view.areas[code].yields)
            yield pick(labels.COLLECT(area=code), ["collect", code], yields, DEFAULT())
    if bare := [code for code in strongholds if not view.areas[code].development]:
        site = [pick(labels.SITE(), "at", places(bare), DEFAULT())]
        texts = card_text.developments(view.faction(view.viewer))
        kinds = [
            option(capital(term("development", kind)), kind, note=text, fields=site)
            for kind, text in texts.items()
        ]
        yield pick(labels.BUILD(cost=cost(economy.DEVELOP_COST)), "develop", kinds, NOTHING())


def _recruit(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    dials = []
    for dial in RESOURCES:
        recruits = roster(economy.levy(view, me, [dial])) or labels.NOBODY()
        dials.append(option(labels.DIAL(resource=term("resource", dial), units=recruits), dial))
    yield rank(
        labels.TWO_DIALS() if supreme else labels.ONE_DIAL(), "dials", dials, most=1 + supreme
    )
    if len(strongholds := view.strongholds(me)) > 1:
        yield rank(labels.FILL_FIRST(), "at", places(strongholds))
        levy = economy.levy(view, me, RESOURCES).items()
        exact = [
            group(
                labels.PLACE_IN(place=voice.place(code)),
                (unit_count(u, ["place", code, u], n, pool=u) for u, n in levy),
            )
            for code in strongholds
        ]
        yield group(labels.PLACE_EXACTLY(), exact, folded=True)


def _rally_support(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    for code, area in view.realm(me).items():
        if area.city:
            label = labels.FROM_CITY(place=voice.place(code))
            yield pick(label, ["take", code], _offers(area.city), DEFAULT())
    if supreme and economy.bar_to_hiring(view, me) in ("", "cannot-pay"):
        heroes = [_hero(voice, name) for name in dict.fromkeys(economy.hireable(view, me))]
        wishes = [
            rank(labels.KEEP(), "keep", heroes),
            rank(labels.HERO_JOINS(), "at", places(view.strongholds(me)), most=1),
        ]
        offers = [
            option(labels.PAY_TO_SEE(number=paid), paid, fields=wishes)
            for paid in range(1, economy.MOST_PAID_TO_HIRE + 1)
        ]
        yield pick(labels.HIRE(), "hire", offers, labels.NO_HIRE())


def _hero(voice: Voice, name: str) -> Control:
    scores = {str(which): getattr(voice.pack.heroes[name], which) for which in ATTRIBUTES}
    return option(labels.HERO(hero=voice.hero(name), **scores), name)


def _offers(city: City) -> list[Control]:
    return [
        option(roster(city.units) or labels.NO_UNITS(), "units"),
        option(cards_of("tactics", city.tactics), "tactics"),
        option(amount(city.influence, "offer", "influence"), "influence"),
        option(cards_of("quests", city.quests), "quests"),
    ]


def _acquire_power(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, titles = voice.view, []
    purse = view.me.influence + economy.spaces(view, view.viewer)["influence"]
    hint = labels.PAY_HINT(influence=purse)
    for name, title in view.pack.titles.items() if supreme else ():
        price, note = economy.price(view, name), card_text.title_text(title.effects)
        label = labels.TITLE(title=voice.card(name, "titles"), price=price)
        pay = number(labels.PAY(), "pay", LARGEST_COUNT, least=price + 1, hint=hint)
        titles.append(option(label, name, note=note, fields=[pay]))
    yield pick(labels.TAKE_TITLE(), "title", titles, labels.NO_TITLE())


def _fortify(voice: Voice, supreme: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    mine = list(view.realm(me))
    # The season may yet move a dial, so the cost is left for `check` to judge.
    sites = [c for c in mine if economy.bar_to_building(view, me, c) in ("", "cannot-pay-to-build")]
    ruins = [c for c in mine if economy.bar_to_repair(view, me, c) in ("", "cannot-pay-to-repair")]
    build, repair = economy.BUILD_COST, economy.REPAIR_COST
    have = labels.STOCK(resources=cost({dial: view.me.dials[dial] for dial in build + repair}))
    yield pick(labels.BUILD(cost=cost(build)), "build", places(sites), NOTHING(), hint=have)
    yield pick(labels.REPAIR(cost=cost(repair)), "repair", places(ruins), NOTHING())
    if any(not economy.bar_to_moving_runes(view, me, pair) for pair in combinations(mine, 2)):
        tokens = [
            option(noted(c, term("rune", view.areas[c].rune) or labels.NO_TOKEN()), c, area=c)
            for c in mine
        ]
        two = [rank(labels.TWO_AREAS(), "runes", tokens, most=2, least=2)]
        ways = [
            option(label, swap, fields=two, needs=["runes"], lacking=labels.PICK_TWO())
            for label, swap in ((labels.SWAP(), True), (labels.PRETEND(), False))
        ]
        yield pick(labels.RUNE_TOKENS(), "swap", ways, labels.LEAVE_TOKENS())


_FIELDS = {
    "harvest": _harvest,
    "recruit": _recruit,
    "rally-support": _rally_support,
    "acquire-power": _acquire_power,
    "fortify": _fortify,
}

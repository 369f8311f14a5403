"""The choices of the order cards that do not march."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations

from pbem.pack.content import City
from pbem.pack.terms import ATTRIBUTES, RESOURCES, Resources
from pbem.reading.fields import LARGEST_COUNT
from pbem.reports.builder.controls import (
    Control,
    Parts,
    group,
    note,
    number,
    option,
    pick,
    place,
    places,
    rank,
    section,
    terms,
    unit_count,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import INFLUENCE, all_of, at_least, below, playing
from pbem.rules import economy
from pbem.rules.order_cards import Card, has_supremacy, in_hand
from pbem.text import card_text
from pbem.text.builder import card_labels as labels
from pbem.text.builder.common_labels import CANNOT_PAY, DEFAULT, NO_POWER_GAINED, NOTHING, in_vain
from pbem.text.builder.march_labels import GIVE_UP
from pbem.text.catalogue import capital
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, cards_of, cost, roster
from pbem.view.view import View

_Bonus = Callable[[Iterable[Control]], Control]
"""Wraps the controls that take supremacy. It is empty if the card cannot have that."""
_WORKS, _TITLED = "works", "titled"


def card_sections(prospects: Prospects) -> Iterator[Control]:
    for card in in_hand(prospects.view.me.played):
        if fields := _FIELDS.get(card):
            controls = fields(prospects, partial(_bonus, prospects, card))
            yield section(term("order card", card), card, controls, needs=all_of(playing(card)))


def _bonus(prospects: Prospects, card: Card, fields: Iterable[Control]) -> Control:
    if has_supremacy(card, prospects.view.me.played) or prospects.sure.boon(
        prospects.me, "supremacy"
    ):
        return group("", fields)
    sets = [(aid,) for aid in prospects.aids.granting("supremacy")]
    return group("", fields, **prospects.aids.gate(sets, labels.SUPREMACY_WITH)) if sets else {}


def _harvest(prospects: Prospects, bonus: _Bonus) -> Iterator[Control]:
    yield bonus(prospects.varied(_developments))


def _developments(view: View) -> Control:
    strongholds, fields = view.strongholds(view.viewer), []
    for code in strongholds:
        if view.areas[code].development == "resources":
            yields = terms("resource", +view.areas[code].yields)
            fields.append(pick(labels.COLLECT(area=code), ["collect", code], yields, DEFAULT()))
    if bare := [code for code in strongholds if not view.areas[code].development]:
        site = [pick(labels.SITE(), "at", places(bare), DEFAULT())]
        if economy.DEVELOP_COST - economy.harvest(view, view.viewer):
            site.append(warning(in_vain("cannot-pay-to-develop")))
        kinds = [
            option(capital(term("development", kind)), kind, [note(text), *site])
            for kind, text in card_text.developments(view.faction(view.viewer)).items()
        ]
        label = labels.BUILD(cost=cost(economy.DEVELOP_COST))
        fields.append(pick(label, "develop", kinds, NOTHING()))
    return group("", fields)


def _recruit(prospects: Prospects, bonus: _Bonus) -> Iterator[Control]:
    second = bonus([note("", gives={"dials": 1})])
    yield note("", gives={"dials": 1})
    yield second
    yield from prospects.varied(partial(_dials, 2 if second else 1))
    yield note(labels.DIALS_LEFT(number="{number}"), needs=all_of("dials"), tally="dials")
    yield warning(in_vain("no-supremacy"), needs=all_of(below("dials", 0)))
    yield from prospects.varied(partial(_barracks, prospects.voice))


def _dials(most: int, view: View) -> Control:
    dials = []
    for dial in RESOURCES:
        levy = economy.levy(view, view.viewer, [dial])
        label = labels.DIAL(resource=term("resource", dial), units=roster(levy) or labels.NOBODY())
        gives = {"dials": -1} | {f"levy/{unit}": count for unit, count in levy.items()}
        dials.append(option(label, dial, gives=gives))
    return rank(labels.TWO_DIALS() if most > 1 else labels.ONE_DIAL(), "dials", dials, most=most)


def _barracks(voice: Voice, view: View) -> Control:
    if len(strongholds := view.strongholds(view.viewer)) < 2:
        return {} if strongholds else warning(in_vain("no-stronghold"))
    levy = economy.levy(view, view.viewer, RESOURCES).items()
    exact = [
        group(
            labels.PLACE_IN(place=voice.place(code)),
            (unit_count(unit, count, draws=[f"levy/{unit}"]) for unit, count in levy),
            [code],
        )
        for code in strongholds
    ]
    first = rank(labels.FILL_FIRST(), "at", places(strongholds))
    exactly = group(labels.PLACE_EXACTLY(), exact, "place", folded=True, hint=labels.DIALS_FIRST())
    return group("", [first, exactly])


def _rally_support(prospects: Prospects, bonus: _Bonus) -> Iterator[Control]:
    view, voice = prospects.view, prospects.voice
    for code, area in view.realm(view.viewer).items():
        if area.city:
            offers = _offers(area.city)
            default = {"label": DEFAULT(), "gives": offers[2].get("gives", {})}
            yield pick(labels.FROM_CITY(place=voice.place(code)), ["take", code], offers, default)
    if economy.bar_to_hiring(view, view.viewer) in ("", "cannot-pay"):
        heroes = [_hero(voice, name) for name in economy.hireable(view, view.viewer)]
        wishes = [rank(labels.KEEP(), "keep", heroes), *prospects.varied(_joining)]
        cited = list(map(prospects.parts.cite, wishes))
        offers = [
            option(labels.PAY_TO_SEE(number=paid), paid, cited, **_costing(paid))
            for paid in range(1, economy.MOST_PAID_TO_HIRE + 1)
        ]
        yield bonus([pick(labels.HIRE(), "hire", offers, labels.NO_HIRE())])


def _joining(view: View) -> Control:
    return rank(labels.HERO_JOINS(), "at", places(view.strongholds(view.viewer)), most=1)


def _costing(influence: int) -> Control:
    needs = all_of(at_least(INFLUENCE, influence))
    return {"needs": needs, "failing": CANNOT_PAY(number="{number}"), "tally": INFLUENCE}


def _hero(voice: Voice, name: str) -> Control:
    scores = {str(which): getattr(voice.pack.heroes[name], which) for which in ATTRIBUTES}
    return option(labels.HERO(hero=voice.hero(name), **scores), name)


def _offers(city: City) -> list[Control]:
    return [
        option(roster(city.units) or labels.NO_UNITS(), "units"),
        option(cards_of("tactics", city.tactics), "tactics"),
        option(
            amount(city.influence, "offer", "influence"),
            "influence",
            gives={INFLUENCE: city.influence},
        ),
        option(cards_of("quests", city.quests), "quests"),
    ]


def _acquire_power(prospects: Prospects, bonus: _Bonus) -> Iterator[Control]:
    view, titles = prospects.view, []
    for name, title in view.pack.titles.items():
        price = economy.price(view, name)
        label = labels.TITLE(title=prospects.voice.card(name, "titles"), price=price)
        pay = number(
            labels.PAY(),
            "pay",
            LARGEST_COUNT,
            least=price + 1,
            draws=[INFLUENCE],
            hint=labels.PAY_HINT(),
        )
        fields = [note(card_text.title_text(title.effects)), pay]
        titles.append(option(label, name, fields, gives={_TITLED: 1}, **_costing(price + 1)))
    hint = labels.PURSE(number="{number}")
    choice = pick(
        labels.TAKE_TITLE(), "title", titles, labels.NO_TITLE(), hint=hint, tally=INFLUENCE
    )
    yield bonus([*prospects.varied(_income), choice])
    yield from prospects.varied(_no_income)


def _income(view: View) -> Control:
    return note("", gives={INFLUENCE: economy.spaces(view, view.viewer)["influence"]})


def _no_income(view: View) -> Control:
    if economy.spaces(view, view.viewer)["influence"]:
        return {}
    return warning(NO_POWER_GAINED(), needs=all_of(below(_TITLED, 1)))


def _fortify(prospects: Prospects, bonus: _Bonus) -> Iterator[Control]:
    for control in (_building, _repair, _runes):
        yield from prospects.varied(partial(control, prospects.parts))
    yield warning(labels.NO_WORKS(), needs=all_of(below(_WORKS, 1)))


_ALIKE = ("needs", "failing", "gives", "fields")
"""At every site."""


def _building(parts: Parts, view: View) -> Control:
    label, price = labels.BUILD(cost=cost(economy.BUILD_COST)), economy.BUILD_COST
    bar = partial(economy.bar_to_building, giving_up=True)
    sites = _sites(view, bar, "cannot-pay-to-build", price)
    if not economy.has_stronghold_left(view, view.viewer):
        old = places(view.strongholds(view.viewer))
        giving_up = rank(GIVE_UP(), "give_up", old, least=1, lacking=labels.PICK_ONE_TO_GIVE_UP())
        sites = [site | {"fields": [giving_up]} for site in sites]
    return pick(label, "build", [parts.sharing(site, *_ALIKE) for site in sites], NOTHING())


def _repair(parts: Parts, view: View) -> Control:
    label, price = labels.REPAIR(cost=cost(economy.REPAIR_COST)), economy.REPAIR_COST
    ruins = _sites(view, economy.bar_to_repair, "cannot-pay-to-repair", price)
    return pick(label, "repair", [parts.sharing(ruin, *_ALIKE) for ruin in ruins], NOTHING())


def _sites(
    view: View, bar: Callable[[View, str, str], str], unpaid: str, price: Resources
) -> list[Control]:
    needs = all_of(*(at_least(dial, count) for dial, count in price.items()))
    gives = {_WORKS: 1} | {dial: -count for dial, count in price.items()}
    return [
        place(code, needs=needs, failing=in_vain(unpaid), gives=gives)
        for code in view.realm(view.viewer)
        if bar(view, view.viewer, code) in ("", unpaid)
    ]


def _runes(parts: Parts, view: View) -> Control:
    realm = view.realm(view.viewer)
    if all(economy.bar_to_moving_runes(view, view.viewer, two) for two in combinations(realm, 2)):
        return {}
    tokens = [
        place(code, remark=term("rune", area.rune))
        if area.rune
        else place(code, remark=labels.NO_TOKEN(), gives={"bare": 1})
        for code, area in realm.items()
    ]
    two = [
        rank(labels.TWO_AREAS(), "runes", tokens, most=2, least=2, lacking=labels.PICK_TWO()),
        warning(in_vain("no-rune-token"), needs=all_of(at_least("bare", 2))),
    ]
    ways = [
        option(label, swap, map(parts.cite, two), gives={_WORKS: 1})
        for label, swap in ((labels.SWAP(), True), (labels.PRETEND(), False))
    ]
    return pick(labels.RUNE_TOKENS(), "swap", ways, labels.LEAVE_TOKENS())


_FIELDS = {
    "harvest": _harvest,
    "recruit": _recruit,
    "rally-support": _rally_support,
    "acquire-power": _acquire_power,
    "fortify": _fortify,
}

"""What the peaceful cards are worth. Their plain effects are judged on open facts alone."""

from itertools import combinations

from pbem.advice.worth import worth_of
from pbem.bots.draft import Scheme
from pbem.bots.survey import INFLUENCE, TACTIC, Survey
from pbem.pack.terms import RESOURCES, Resource
from pbem.rules import economy
from pbem.rules.battle.rounds import WALLS
from pbem.text import bot_reasons as reasons


def harvest(survey: Survey) -> Scheme:
    dials = survey.view.me.dials
    value = 85.0 * (survey.yields.total() - dials.total()) * survey.future
    if survey.view.season != "winter":
        now, then = dials["food"], survey.yields["food"]
        value += 80 * sum(min(a.size, then) - min(a.size, now) for a in survey.realm.values())
    return Scheme(value, reasons.HARVEST())


def recruit(survey: Survey, supremacy: bool) -> Scheme:
    view, me = survey.view, survey.me
    sites = [view.areas[code] for code in view.strongholds(me)]

    supply = economy.in_supply(view, economy.levy(view, me, RESOURCES))

    def levy(dials: tuple[Resource, ...]) -> tuple[int, int]:
        given = economy.levy(view, me, dials).items()
        units = {unit: min(count, supply.get(unit, 0)) for unit, count in given}
        return worth_of(view.pack, units), sum(units.values())

    levies = {dials: levy(dials) for dials in combinations(RESOURCES, 1 + supremacy)}
    worth, number = levies[dials := max(levies, key=levies.__getitem__)]
    fit = min(number, sum(area.room for area in sites))
    fed = sum(
        n - survey.hunger(a.size + n) + survey.hunger(a.size) for a in sites for n in [a.room]
    )
    # Recruits of spring and summer have time to spread out before winter.
    doomed = max(0, fit - fed) * {"spring": 0.2, "summer": 0.4}.get(view.season, 0.9)
    value = 0.8 * worth * (fit - doomed) / max(1, number) * min(1, survey.turns_left / 2)
    return Scheme(value, reasons.RECRUIT(), {"recruit": {"dials": [*dials]}})


def rally_support(survey: Survey) -> Scheme:
    value, take = 0.0, {}
    for code, area in survey.realm.items():
        if city := area.city:
            units = economy.in_supply(survey.view, city.units)
            fed = units.total() <= area.room and not survey.hunger(area.size + units.total())
            offers = {
                "influence": INFLUENCE * city.influence,
                "units": 0.8 * fed * worth_of(survey.view.pack, units),
                "tactics": TACTIC * city.tactics * (survey.view.me.tactics_count < 6),
            }
            take[code] = max(offers, key=offers.__getitem__)
            value += offers[take[code]]
    return Scheme(value, reasons.RALLY_SUPPORT(), {"rally-support": {"take": take}})


def acquire_power(survey: Survey) -> Scheme:
    gained = economy.spaces(survey.view, survey.me)["influence"]
    return Scheme(INFLUENCE * gained, reasons.ACQUIRE_POWER())


def fortify(survey: Survey) -> Scheme:
    view, me, table, value = survey.view, survey.me, {}, 0.0

    def need(code: str) -> float:
        threat = min(1.0, (2 + survey.danger[code]) / 6)
        return 420 * survey.rune(code) * threat + 25 * min(survey.danger[code], 4) * survey.future

    if sites := [code for code in survey.realm if not economy.bar_to_building(view, me, code)]:
        table["build"] = max(sites, key=need)
        value += (
            need(table["build"]) + (130 if len(view.strongholds(me)) < 2 else 20) * survey.future
        )
    ruins = [code for code in view.strongholds(me) if not economy.bar_to_repair(view, me, code)]
    if ruins and view.me.dials["ore"] > len(table):
        table["repair"] = max(ruins, key=need)
        value += need(table["repair"]) / 2
    why = reasons.FORTIFY(WALLS["intact"])
    return Scheme(value - 30 * len(table), why, {"fortify": table})

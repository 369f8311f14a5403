"""Remaking the set-up, in the first turn (S10)."""

from collections.abc import Iterator

from pbem.pack.terms import MOST_UNITS
from pbem.reports.builder.controls import (
    Control,
    blank,
    group,
    option,
    pick,
    place,
    section,
    unit_count,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import all_of, chosen, standing_in
from pbem.rules.marching import together
from pbem.text.builder import season_labels as labels
from pbem.text.catalogue import capital
from pbem.text.words import unit_name


def setup_section(prospects: Prospects) -> Control:
    if not prospects.home:
        return {}
    fields = [
        _site(labels.STRONGHOLD(), "stronghold", prospects),
        _site(labels.DECOY(), "decoy", prospects),
        *_hero(prospects),
        _army(prospects),
    ]
    return section(labels.SETUP(), "setup", fields, folded=True)


def setup_stock(prospects: Prospects) -> dict[str, int]:
    """Until the set-up places them, its units are in no area."""
    army = together({code: prospects.view.areas[code].units for code in prospects.home})
    room = {f"room/{code}": MOST_UNITS for code in prospects.home}
    return {_unplaced(unit): count for unit, count in army.items()} | room


def first_hero(prospects: Prospects) -> str:
    """The hero whom the set-up may still change or move."""
    company = prospects.view.company(prospects.me)
    at_home = [name for name, hero in company.items() if hero.area in prospects.home]
    return at_home[0] if at_home and len(company) == 1 else ""


def _unplaced(unit: str) -> str:
    return f"unplaced/{unit}"


def _site(label: str, key: str, prospects: Prospects) -> Control:
    return _where(label, key, prospects.site_of(key), prospects.sites_for(key))


def _where(label: str, key: str, now: str, codes: list[str]) -> Control:
    others = [place(code, gives={chosen(key, code): 1}) for code in codes if code != now]
    return pick(label, key, others, blank(labels.STAYS_IN(area=now), gives={chosen(key, now): 1}))


def _hero(prospects: Prospects) -> Iterator[Control]:
    view, voice = prospects.view, prospects.voice
    if not (name := first_hero(prospects)):
        return
    if other := view.me.other_hero:
        instead = option(voice.hero(other), other, gives={chosen("hero", other): 1})
        kept = blank(voice.hero(name), gives={chosen("hero", name): 1})
        yield pick(labels.HERO(), "hero", [instead], kept)
    yield _where(labels.HERO_STARTS(), "hero_at", view.heroes[name].area, prospects.home)


def _army(prospects: Prospects) -> Control:
    now = {code: units for code in prospects.home if (units := prospects.view.areas[code].units)}
    army = together(now)
    areas = [
        group(
            labels.PUT_IN(place=prospects.voice.place(code)),
            (
                unit_count(
                    unit,
                    count,
                    draws=[_unplaced(unit), f"room/{code}"],
                    per={standing_in(code, unit): 1},
                )
                for unit, count in army.items()
            ),
            [code],
        )
        for code in prospects.home
    ]
    left = [
        warning(
            labels.UNPLACED(unit=capital(unit_name(unit)), number="{number}"),
            needs=all_of(_unplaced(unit)),
            tally=_unplaced(unit),
        )
        | {"offline": False}
        for unit in army
    ]
    fields = areas + left if army else []
    return group(labels.UNITS(), fields, "place", now=now, hint=labels.UNITS_HINT())

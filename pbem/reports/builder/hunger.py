"""Winter's hunger: who starves, and so who is left for the order card (Y8)."""

from collections.abc import Iterator
from functools import partial

from pbem.orders.answering.commander import OrdersCommander
from pbem.pack.terms import Units
from pbem.reports.builder.controls import Control, group, note, section, unit_count
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import standing_in
from pbem.rules.decisions.units import Starve
from pbem.rules.economy import rations
from pbem.text.builder import season_labels as labels
from pbem.text.words import army
from pbem.view.view import View


def hunger_section(prospects: Prospects) -> Control:
    realm = prospects.view.realm(prospects.me) if prospects.view.season == "winter" else {}
    fields = [f for code in realm for f in prospects.varied(partial(_hunger, prospects, code))]
    return section(labels.HUNGER(), "starve", fields, hint=labels.HUNGER_HINT())


def starving(view: View, code: str, food: int) -> Units:
    """Those whom the standing orders, or else the default, would pick; the first picks first."""
    commander = OrdersCommander(None, view.me.standing)

    def pick(choice: Starve) -> str:
        return commander.answer(choice, lambda: view).value

    return Starve.down_to(food, view.viewer, code, view.areas[code].everyone, pick)


def _hunger(prospects: Prospects, code: str, view: View) -> Control:
    area, hungry, unnamed = view.areas[code], f"hungry/{code}", f"unnamed/{code}"
    if not (excess := (unasked := starving(view, code, rations(view, view.viewer))).total()):
        return {}
    counts = [
        unit_count(
            unit,
            min(count, excess),
            draws=[hungry],
            bare=True,
            per={unnamed: -1} | ({} if area.routed[unit] else {standing_in(code, unit): -1}),
        )
        for unit, count in area.everyone.items()
    ]
    start, rest = note("", gives={hungry: excess, unnamed: excess}), _rest(view, code, unasked)
    label, hint = labels.LOSES(excess, place=prospects.voice.place(code)), labels.UNLESS_NAMED
    return group(label, [start, *counts, *rest], [code], hint=hint(units=army(unasked)))


def _rest(view: View, code: str, unasked: Units) -> Iterator[Control]:
    """They make up the number that the player has named. Of each type the routed go first."""
    for unit, count in unasked.items():
        if routed := min(count, view.areas[code].routed[unit]):
            yield note("", most=routed, draws=[f"unnamed/{code}"])
        if count > routed:
            yield note("", most=count - routed, draws=[f"unnamed/{code}", standing_in(code, unit)])

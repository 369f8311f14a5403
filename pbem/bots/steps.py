"""Strategize: feed the army, guard the runes, take empty land, and bring up the reserves."""

from collections.abc import Callable
from functools import cache

from pbem.bots.draft import Scheme
from pbem.bots.survey import Survey
from pbem.orders.writing import WHY, Table
from pbem.pack.terms import MOST_UNITS
from pbem.reading.tables import counter
from pbem.rules.marching import reach
from pbem.text import bot_reasons as reasons
from pbem.text.catalogue import Phrase


def strategize(survey: Survey, pull: Callable[[str], float] = lambda _: 0) -> Scheme:
    """Moves one unit at a time, while that does good. `pull` draws units towards some areas."""
    view, me = survey.view, survey.me
    sizes = {code: area.size for code, area in survey.realm.items()}

    @cache
    def good(code: str, nth: int) -> tuple[float, Phrase]:
        """What the nth unit in an area adds, and the chief reason for it."""
        gains = {reasons.STEP_TO_FIGHTING: pull(code)}
        if code not in survey.realm and nth == 1:
            gains[reasons.STEP_TO_LAND] = survey.prize(code)
        elif code in survey.realm and survey.exposure(code) + survey.realm[code].size >= nth:
            gains[reasons.STEP_TO_RUNE] = 90 * survey.rune(code)
        hungry = 90 if survey.hunger(nth) and view.season != "spring" else 0
        return sum(gains.values()) - hungry, max(gains, key=gains.__getitem__)

    marches: dict[str, Table] = {}
    total = 0.0
    for origin, party in survey.free.items():
        open_to: dict[bool, list[str]] = {}
        for unit in sorted(party.elements(), key=survey.worth.__getitem__):
            if (flying := view.pack.units[unit].flying) not in open_to:
                near = sorted(reach(view, me, origin, unit, stepping=True))
                open_to[flying] = [code for code in near if view.areas[code].welcomes(me)]
            options = [
                code
                for code in open_to[flying]
                if (sizes[code] < MOST_UNITS if code in sizes else not view.is_neutral(unit))
            ]
            if not options:
                continue
            to = max(options, key=lambda code: good(code, sizes.get(code, 0) + 1)[0])
            (gain, why), (loss, _) = good(to, sizes.get(to, 0) + 1), good(origin, sizes[origin])
            if gain - loss > 5:
                total += gain - loss
                why = reasons.STEP_TO_FOOD if loss < 0 and gain <= 0 else why
                sizes[origin], sizes[to] = sizes[origin] - 1, sizes.get(to, 0) + 1
                march = marches.setdefault(to, {WHY: why(), "to": to, "from": {}})
                march["from"].setdefault(origin, counter())[unit] += 1
    return Scheme(total, reasons.STRATEGIZE(), {"march": [*marches.values()]})

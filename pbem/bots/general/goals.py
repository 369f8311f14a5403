"""How the secret objective changes what things are worth."""

from pbem.bots.survey import RUNE, Survey
from pbem.pack.terms import RESOURCES
from pbem.rules.measures import measure


def wants(survey: Survey, what: str) -> float:
    """The worth of one more of this measure: a share of the objective's rune."""
    view = survey.view
    objective = view.pack.objectives.get(view.me.objective)
    if not objective or not any(need == what for need in objective.needs):
        return 0
    gaps = {str(w): max(0, n - measure(view, survey.me, w)) for w, n in objective.needs.items()}
    return 0.6 * RUNE / sum(gaps.values()) if gaps[what] else 0


def ambition(survey: Survey, code: str) -> float:
    """What taking an area would do for the objective."""
    area = survey.view.areas[code]
    steps = {
        "areas": 0.5,
        "cities": bool(area.city),
        "strongholds": bool(area.stronghold),
        "rival-homes": area.home not in ("", survey.me),
        "battles-won": bool(area.owner),
        "wilds-beaten": area.is_wild,
        "allies": area.is_wild / 3,
        "units-slain": area.units.total() / 3,
        **{str(dial): area.yields[dial] / 2 for dial in RESOURCES},
    }
    return sum(wants(survey, what) * step for what, step in steps.items() if step)

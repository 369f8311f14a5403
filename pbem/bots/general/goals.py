"""How the secret objective changes what things are worth."""

from pbem.bots.survey import RUNE, Survey


def wants(survey: Survey, what: str) -> float:
    """The worth of one more of this measure: a share of the objective's rune."""
    return 0.6 * RUNE / sum(survey.gaps.values()) if what in survey.gaps else 0


def ambition(survey: Survey, code: str) -> float:
    """What taking an area would do for the objective."""
    if not (gaps := survey.gaps):
        return 0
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
        "food": area.yields.get("food", 0) / 2,
        "wood": area.yields.get("wood", 0) / 2,
        "ore": area.yields.get("ore", 0) / 2,
    }
    return sum([wants(survey, what) * step for what, step in steps.items() if what in gaps])

"""What stands beside an area's name, wherever one is picked."""

from pbem.advice.foresight import coming_starfall
from pbem.reports.builder.prospects import Prospects
from pbem.text.builder import common_labels as labels
from pbem.text.grammar import commas


def remark_on(prospects: Prospects, code: str) -> str:
    """Who holds it, and whether there is a rune to be had."""
    area = prospects.view.areas[code]
    if area.owner == prospects.me:
        return labels.YOURS()
    unheld = labels.WILD() if area.is_wild else labels.EMPTY()
    holder = prospects.voice.who(area.owner) if area.owner else unheld
    if code == prospects.shared(_starfall):
        return commas([holder, labels.RUNE_TO_FALL()])
    token = {"real": labels.REAL_RUNE, "hidden": labels.RUNE_TOKEN}.get(area.rune)
    return commas([holder, token()]) if token else holder


def _starfall(prospects: Prospects) -> str:
    return coming_starfall(prospects.view)

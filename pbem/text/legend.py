"""What the map's symbols mean, how to move it, and what stands in an area."""

from collections.abc import Iterator

from pbem.text.catalogue import Phrase, Term, counted, per_language, say
from pbem.text.grammar import commas
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import rendered, roster
from pbem.view.view import AreaView

MY_REALM = Term("a button of the map", "My realm")
CLOSE_UP = Term("a button of the map", "Close up")
WHOLE_MAP = Term("a button of the map", "Whole map")
ZOOM_IN = Term("a button of the map", "Zoom in")
ZOOM_OUT = Term("a button of the map", "Zoom out")
BY_TOUCH = Phrase("Drag sideways, or move and zoom with two fingers. Tap an area for its contents.")
BY_MOUSE = Phrase(
    "Drag or use the arrow keys to move. Ctrl and the wheel zoom. Click an area for its contents."
)

FONTS = Term("the map's fonts, best first", "Roboto, Helvetica, Arial, sans-serif")
SEAT = Term("on the map", "{player}, {faction}")
WILD_UNITS = Term("on the map", "wild units")
MEANINGS = {
    "food": Term("resource", "food"),
    "wood": Term("resource", "wood"),
    "ore": Term("resource", "ore"),
    "home": Term("on the map", "home area"),
    "intact": Term("on the map", "stronghold"),
    "damaged": Term("on the map", "damaged stronghold"),
    "developed": Term("on the map", "development"),
    "city": Term("on the map", "city"),
    "hidden": Term("on the map", "rune token"),
    "real": Term("on the map", "real rune"),
    "decoy": Term("on the map", "decoy"),
    "seen-real": Term("on the map", "real when seen"),
    "seen-decoy": Term("on the map", "decoy when seen"),
    "token": Term("on the map", "activation token"),
    "routed": Term("on the map", "routed"),
    "mountain": Term("on the map", "mountains"),
    "water": Term("on the map", "water"),
    "ice": Term("on the map", "frozen water"),
    "march": Term("on the map", "march"),
    "retreat": Term("on the map", "retreat"),
    "journey": Term("on the map", "hero's journey"),
    "battle": Term("on the map", "battle"),
}
"""By symbol, in the legend's order."""


@per_language
def area_label(code: str, name: str) -> str:
    return say("{code} {name}", code=code, name=rendered(name)) if name else code


def about_area(voice: Voice, code: str) -> str:
    area = voice.view.areas[code]
    heroes = [voice.hero(name) for name, hero in voice.view.heroes.items() if hero.area == code]
    contents = commas([garrison(area), *heroes, *features(voice, code)])
    slots = {"area": area_label(code, area.name), "contents": contents}
    if area.owner:
        slots["whom"] = voice.whom(area.owner)
        if contents:
            return say("{area}, held by {whom}: {contents}.", **slots)
        return say("{area}, held by {whom}.", **slots)
    if area.is_wild:
        return say("{area}, wild: {contents}.", **slots)
    if contents:
        return say("{area}, empty: {contents}.", **slots)
    return say("{area}, empty.", **slots)


def garrison(area: AreaView) -> str:
    return commas([roster(area.units), roster(area.routed, "routed")])


def features(voice: Voice, code: str) -> Iterator[str]:
    """All that is in the area, but for units and heroes."""
    area = voice.view.areas[code]
    if area.home:
        yield say("{whose} home", whose=voice.whose(area.home))
    if area.stronghold:
        yield MEANINGS[area.stronghold]()
    if area.development:
        yield term("development", area.development)
    if area.rewards_count:
        yield counted("{number} dropped reward", "{number} dropped rewards", area.rewards_count)
    if area.city:
        yield MEANINGS["city"]()
    if area.rune:
        yield _rune(voice, code)
    for player in area.activated:
        yield say("{whose} activation token", whose=voice.whose(player))


def _rune(voice: Voice, code: str) -> str:
    view, rune = voice.view, voice.view.areas[code].rune
    if rune == "hidden" and view.viewer in view.players and (seen := view.me.seen.get(code)):
        if seen.rune == "real":
            return say("rune token (real, when seen in turn {turn})", turn=seen.turn)
        return say("rune token (a decoy, when seen in turn {turn})", turn=seen.turn)
    return say("decoy rune") if rune == "decoy" else MEANINGS[rune]()

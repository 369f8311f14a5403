"""What is written on a seat's, a unit's or a hero's counter: letters, or a Chinese character."""

from pbem.pack.content import Pack
from pbem.reports.map.lettering import is_in_our_font
from pbem.text.catalogue import language, per_language
from pbem.text.legend import WILD_UNITS
from pbem.text.voice import Voice
from pbem.text.widths import is_wide
from pbem.text.words import unit_name
from pbem.view.view import View


def seat_marks(view: View) -> dict[str, str]:
    """A name that may have no font goes by its faction, unless the legend needs that font too."""
    has_font = is_wide(WILD_UNITS()[0])
    spelt = {
        name: name if is_in_our_font(name) or (has_font and is_wide(name[0])) else player.faction
        for name, player in view.players.items()
    }
    return _marks(spelt, 1)


@per_language
def unit_marks(pack: Pack) -> dict[str, str]:
    """A name of one character, such as 龍 for 巨龍, comes before the first of the full name."""
    spelt = {}
    for unit in pack.units:
        called = language().names.of(unit)
        short = "".join(word for word in (called.also if called else ()) if len(word) == 1)
        spelt[unit] = _wide_or(short + unit_name(unit), unit)
    return _marks(spelt, 2)


def hero_marks(voice: Voice) -> dict[str, str]:
    return _marks({hero: _wide_or(voice.hero(hero), hero) for hero in voice.view.heroes}, 1)


def _wide_or(name: str, id_: str) -> str:
    return name if is_wide(name[0]) else id_


def _marks(spelt: dict[str, str], length: int) -> dict[str, str]:
    """Short marks that all differ: initials if they will do, else other letters of the name."""
    marks: dict[str, str] = {}
    for thing, name in spelt.items():
        first, words = name[:1].upper(), name.split("-")
        if first and is_wide(first):
            wishes = list(filter(is_wide, name))
        else:
            wishes = [first] if length == 1 else [first + word[:1].upper() for word in words[1:]]
            wishes += [first + letter for letter in name[1:] if letter.isalnum()]
        wishes.append(f"{first}{len(marks) + 1}")
        marks[thing] = next(mark for mark in wishes if mark not in marks.values())
    return marks

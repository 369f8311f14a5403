"""The map as a PNG. resvg draws no text at all without a font, so one comes with the program."""

import re
from functools import cache
from math import sqrt
from pathlib import Path
from unicodedata import name

from resvg_py import svg_to_bytes

from pbem.reports.map.atlas import Atlas
from pbem.reports.map.lettering import BEYOND_OUR_FONT, is_in_our_font
from pbem.reports.rendering import map_svg
from pbem.text.catalogue import ENGLISH
from pbem.text.languages import spoken
from pbem.view.view import View

FONTS = Path(__file__).parent / "fonts"
MOST_PIXELS = 16_000_000
LONGEST_SIDE = 8000
_IN_NO_FONT = "\U0010fffd"
_UNSEEN = re.compile("<title>.*?</title>", re.DOTALL)


def map_png(view: View, zoom: float = 1.5) -> bytes:
    """Where the system has no font for the reader's language, the labels are in English."""
    atlas, svg = _drawn(view, view.language)
    if _undrawable(svg):
        atlas, svg = _drawn(view, ENGLISH.tag)
        lacking = _undrawable(svg)  # players' names, or a house pack's
        svg = BEYOND_OUR_FONT.sub(
            lambda found: "" if _script(found[0]) in lacking else found[0], svg
        )
    zoom = min(
        zoom,
        sqrt(MOST_PIXELS / (atlas.width * atlas.height)),
        LONGEST_SIDE / max(atlas.width, atlas.height),
    )
    return _png(svg, zoom)


def _drawn(view: View, language: str) -> tuple[Atlas, str]:
    with spoken(language, view.pack):
        return (atlas := Atlas(view)), _UNSEEN.sub("", map_svg(atlas))


def _png(svg: str, zoom: float = 1) -> bytes:
    return svg_to_bytes(
        svg,
        zoom=zoom,
        font_files=[str(FONTS / f"Roboto-{face}.ttf") for face in ("Regular", "Bold", "Italic")],
        skip_system_fonts=is_in_our_font(svg),  # they take time to find
    )


def _undrawable(svg: str) -> set[str]:
    """The scripts that would come out as empty boxes, going by one letter of each."""
    samples = {_script(letter): letter for letter in sorted(BEYOND_OUR_FONT.findall(svg))}
    return {script for script, letter in samples.items() if _glyph(letter) == _glyph(_IN_NO_FONT)}


def _script(letter: str) -> str:
    return name(letter, "").partition(" ")[0]


@cache
def _glyph(letter: str) -> bytes:
    text = f'<text y="20" font-family="Roboto" font-size="20">{letter}</text>'
    return _png(f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{text}</svg>')

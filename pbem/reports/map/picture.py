"""The map as a PNG."""

from math import sqrt
from pathlib import Path

from resvg_py import svg_to_bytes

from pbem.reports.map.atlas import Atlas
from pbem.reports.rendering import map_svg
from pbem.view.view import View

FONTS = Path(__file__).parent / "fonts"
MOST_PIXELS = 16_000_000
LONGEST_SIDE = 8000


def map_png(view: View, zoom: float = 1.5) -> bytes:
    """resvg draws no text at all without a font, so one comes with the program."""
    atlas = Atlas(view)
    zoom = min(
        zoom,
        sqrt(MOST_PIXELS / (atlas.width * atlas.height)),
        LONGEST_SIDE / max(atlas.width, atlas.height),
    )
    svg = map_svg(atlas)
    return svg_to_bytes(
        svg,
        zoom=zoom,
        font_files=[str(FONTS / f"Roboto-{face}.ttf") for face in ("Regular", "Bold", "Italic")],
        skip_system_fonts=svg.replace("…", "").isascii(),  # they are needed only for other scripts
    )

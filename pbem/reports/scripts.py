"""Scripts and style sheets for a page, which is one file that fetches none, and must be small."""

import posixpath
import re
from functools import cache

from markupsafe import Markup

from pbem.bundled import bundled

_IMPORT = re.compile(r'import \{[^}]*\} from "(\.[\w./-]+\.js)";\n')
_TYPES = re.compile(r"/\*\*.*?\*/ ?", re.DOTALL)
_CODE = re.compile(r"^ *+(?!//)(?:export )?(.+)", re.MULTILINE)
_LAYOUT = re.compile(r"/\*.*?\*/|^ +|(?<=[{;:,]) +| +(?=[{}])|\n", re.MULTILINE)


@cache
def script(entry: str) -> Markup:
    """With all that it imports. They share one scope, so no two may declare the same name."""
    begun, lines = set[str](), []

    def take(name: str) -> None:
        begun.add(name)
        source = _source(name)
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in begun:
                take(imported)
        lines.extend(_CODE.findall(_TYPES.sub("", _IMPORT.sub("", source))))

    take(entry)
    return Markup("\n".join(lines) + "\n")


@cache
def style(name: str) -> Markup:
    return Markup(_LAYOUT.sub("", _source(name)))


@cache
def verbatim(name: str) -> Markup:
    return Markup(_source(name))


def _source(name: str) -> str:
    return (bundled("templates") / name).read_text(encoding="utf-8")

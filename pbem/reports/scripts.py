"""A script and the modules that it imports as one, since a page is one file that fetches none."""

import posixpath
import re
from functools import cache

from markupsafe import Markup

from pbem.bundled import bundled

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+\.js)";\n', re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n|^ +|^\n", re.MULTILINE)


@cache
def script(entry: str) -> Markup:
    """All share one scope, so no two may declare the same name."""
    begun, modules = set[str](), []

    def take(name: str) -> None:
        begun.add(name)
        source = (bundled("templates") / name).read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in begun:
                take(imported)
        modules.append(_FOR_READERS.sub("", _IMPORT.sub("", source)))

    take(entry)
    return Markup("".join(modules))

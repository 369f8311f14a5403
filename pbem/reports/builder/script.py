"""The builder's modules as one script, since a report is one file that fetches nothing."""

import re
from functools import cache

from markupsafe import Markup

from pbem.bundled import bundled

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n|^ +|^\n", re.MULTILINE)


@cache
def builder_script() -> Markup:
    """All share one scope, so no two may declare the same name."""
    begun, modules = set[str](), []

    def take(name: str) -> None:
        begun.add(name)
        source = (bundled("templates") / "builder" / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in begun:
                take(imported)
        modules.append(_FOR_READERS.sub("", _IMPORT.sub("", source)))

    take("builder.js")
    return Markup("".join(modules))

"""The rules by their ids, read from the one place where they are written: `docs/rules.md`."""

import re
from functools import cache

from pbem.bundled import bundled

_ENTRY = re.compile(r"^(?:- |\| )\*\*([A-Z]\d+)\*\*(.*(?:\n  .*)*)", re.MULTILINE)
_SOURCE_MARK = re.compile(
    r"(?:^|(?<=\. ))(?:C after a parley, P otherwise\.|P, with our names\.|[CPR][.:]) +(.)"
)


@cache
def rulebook() -> dict[str, str]:
    page = (bundled("docs") / "rules.md").read_text(encoding="utf-8")
    rules = {rule: _plain(text) for rule, text in _ENTRY.findall(page)}
    return rules | {"U": "Each special that a unit draws does what the list of units says."}


def _plain(text: str) -> str:
    """Without the Markdown, and the marks that say where each part comes from."""
    text = " ".join(text.replace("*", "").replace("`", "").split())
    if text.startswith("|"):
        card, effect, bonus = (cell.strip() for cell in text.split("|")[1:4])
        text = f"{card[2:].replace('-', ' ').title()}. {effect} With supremacy: {bonus}"
    text = _SOURCE_MARK.sub(lambda found: found[1].upper(), text)
    return re.sub(r" \([CPR]\)|(?<=[( ])[CPR]: ", "", text)

"""The languages that pbem speaks: English, and one for each catalogue in `locales/`."""

from collections import ChainMap
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from pbem.pack.content import Pack
from pbem.pack.naming import Names
from pbem.reading.spelling import fold
from pbem.text.catalogue import ENGLISH, Language, Term, speaking
from pbem.view.view import View

LOCALES = Path(__file__).with_name("locales")
NOTHING = "\u200b"
"""Stands for an empty translation, which gettext would take for a missing one."""

_CODE_PAGE = Term("Python's name for the code page of this language's old files", "cp1252")
_OTHER_TAGS = Term("other tags and names for this language, with commas", "en-GB,en-US,English")


def tags() -> list[str]:
    return [ENGLISH.tag, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def tag_of(typed: str) -> str | None:
    """A tag in any spelling, or else one of the other names that its catalogue gives."""
    for tag in tags():
        if fold(typed) == fold(tag):
            return tag
    for tag in tags():
        with spoken(tag):
            if fold(typed) in map(fold, _OTHER_TAGS().split(",")):
                return tag
    return None


def spoken(tag: str, pack: Pack | None = None) -> AbstractContextManager[None]:
    """A report may come from a pbem that has more languages; then it is told in English."""
    return speaking(_with_names(tag, pack) if pack and pack.names else _language(tag))


def spoken_to(view: View) -> AbstractContextManager[None]:
    return spoken(view.language, view.pack)


def code_page_of(tag: str) -> str:
    with spoken(tag):
        return _CODE_PAGE()


@lru_cache(maxsize=64)
def _with_names(tag: str, pack: Pack) -> Language:
    chosen = _language(tag)
    tables = [entries for typed, entries in pack.names.items() if tag_of(typed) == chosen.tag]
    return chosen._replace(names=Names(chosen.tag, dict(ChainMap(*tables))))


@cache
def _language(tag: str) -> Language:
    if tag == ENGLISH.tag or tag not in tags():
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled here, so that there is no second file to go stale.
    with (LOCALES / f"{tag}.po").open("rb") as file:
        write_mo(compiled := BytesIO(), read_po(file, abort_invalid=True))
    compiled.seek(0)
    return Language(tag, tag.replace("-", "_"), _Translations(compiled), Names(tag))


class _Translations(GNUTranslations):
    def gettext(self, message: str) -> str:
        return super().gettext(message).replace(NOTHING, "")

    def pgettext(self, context: str, message: str) -> str:
        return super().pgettext(context, message).replace(NOTHING, "")

"""The message catalogue, and a pseudo-language that is made from it."""

import io
import re
from gettext import GNUTranslations
from string import ascii_letters

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from pbem.text.catalogue import Language
from tests.support.driving import ROOT

TEMPLATE = ROOT / "pbem/text/locales/pbem.pot"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_TO_GREEK = str.maketrans(ascii_letters, _GREEK + _GREEK.upper())


def read_catalogue(path=TEMPLATE, locale=None):
    with path.open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def pseudo_language():
    """Every message in Greek letters, compiled and loaded as a real translation is."""
    catalogue = read_catalogue(locale="el")
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(_in_greek, message.id))
        elif message.id:
            message.string = _in_greek(message.id)
    write_mo(compiled := io.BytesIO(), catalogue)
    compiled.seek(0)
    return Language("el", "el", GNUTranslations(compiled))


def _in_greek(message):
    return re.sub(r"(\{\w+\})|\w+", lambda word: word[1] or word[0].translate(_TO_GREEK), message)

"""The message catalogue, and a pseudo-language that is made from it."""

import re
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

from pbem.reading.decoding import WESTERN
from tests.support.driving import ROOT

TEMPLATE = ROOT / "pbem/text/locales/pbem.pot"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_TO_GREEK = str.maketrans(ascii_letters, _GREEK + _GREEK.upper())


def read_catalogue(path=TEMPLATE, locale=None):
    with path.open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def write_pseudo_language(folder):
    """Every message in Greek letters, as a translator would hand it in."""
    catalogue = read_catalogue(locale="el")
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(_in_greek, message.id))
        elif message.id and message.id != WESTERN:
            message.string = _in_greek(message.id)
    with (folder / "el.po").open("wb") as file:
        write_po(file, catalogue, width=0)
    return folder


def _in_greek(message):
    return re.sub(r"(\{\w+\})|\w+", lambda word: word[1] or word[0].translate(_TO_GREEK), message)

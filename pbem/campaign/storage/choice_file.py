"""What turn 0 was made from. It is kept in that turn's folder, for a replay."""

from collections.abc import Sequence

from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.reading.fields import Keyed, Label, Many
from pbem.reading.tables import convert, plain
from pbem.reading.writing import toml_text
from pbem.rules.setup_choices import Choice

WISHES, SCENARIO = "wishes.toml", "scenario.toml"
CHOICES = "choices.toml"
"""If the players did the set-up: the answer to each question, the defaults' too."""


def wishes_in(file: Document) -> dict[str, list[str]]:
    wishes: dict[str, list[str]] = convert(Keyed[Label, Many[Label]], file.data, file.locate, {})
    return wishes


def choices_text(choices: Sequence[Choice]) -> str:
    return toml_text({"choice": plain(list(choices))})


def choices_in(file: Document, pack: Pack) -> list[Choice]:
    choices: list[Choice] = convert(Many[Choice], file.get("choice"), file.locate, pack.lexicon)
    return choices

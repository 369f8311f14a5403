"""Problems with one key, or with the value that it was given."""

from collections.abc import Callable

from pbem.reading.problems import Glimpse, Hint
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.grammar import commas, series
from pbem.text.problems.nouns import NOUNS
from pbem.text.problems.wording import Wording, advice, described, either, hinted, stated

_IN_RANGE = Phrase("Write a whole number from {least} to {most}.")
_AT_MOST = Phrase("Give {most} at most.")
_KEEP_ONE = Phrase("Keep one of them.")
_NOT_A_TABLE = Phrase("This should be a table, but it is {found}.")
_STRAY = Phrase('"{key}" is not a key that belongs here.')


def _wrong_type(cause: Phrase, fix: Phrase) -> Callable[..., Wording]:
    def wording(found: Glimpse, **arguments: object) -> Wording:
        return Wording(cause(found=described(found)), fix(**arguments))

    return wording


def _not_a_name(noun: str, found: Glimpse, hint: Hint) -> Wording:
    cause = Phrase("This should name {thing}, but it is {found}.")
    return Wording(cause(thing=NOUNS[noun].one(), found=described(found)), _advice(noun, hint))


def _no_such_name(noun: str, found: Glimpse, hint: Hint) -> Wording:
    cause = Phrase("There is no {thing} called {found}.")
    return Wording(cause(thing=NOUNS[noun].bare(), found=described(found)), _advice(noun, hint))


def _advice(noun: str, hint: Hint) -> str:
    return advice(hint, of_words=noun not in ("area", "player", "reader", "viewer"))


def _so_many_keys(count: int) -> str:
    return counted("There is {number:,} key here.", "There are {number:,} keys here.", count)


WORDINGS: dict[str, Callable[..., Wording]] = {
    "missing": lambda key="": Wording(
        say("`{key}` is missing.", key=key) if key else say("This is missing."), say("Add it.")
    ),
    "does-not-fit": _wrong_type(
        Phrase("{Found} does not fit here."), Phrase("Give another value, or take it out.")
    ),
    "not-a-number": _wrong_type(Phrase("This should be a number, but it is {found}."), _IN_RANGE),
    "too-low": stated(Phrase("This number is too low."), _IN_RANGE),
    "too-high": stated(Phrase("This number is too high."), _IN_RANGE),
    "not-yes-or-no": _wrong_type(Phrase("This is {found}."), Phrase("Write true or false.")),
    "not-text": _wrong_type(
        Phrase("This should be text, but it is {found}."), Phrase("Put it in quotes.")
    ),
    "text-too-long": lambda length, most: Wording(
        counted(
            "This text has {number:,} character; the limit is {most:,}.",
            "This text has {number:,} characters; the limit is {most:,}.",
            length,
            most=most,
        ),
        say("Shorten it."),
    ),
    "not-a-list": _wrong_type(
        Phrase("This should be a list, but it is {found}."), Phrase("Put it in [brackets].")
    ),
    "too-many-items": lambda count, most: Wording(
        counted("There is {number:,} of these.", "There are {number:,} of these.", count),
        _AT_MOST(most=most),
    ),
    "not-a-name": _not_a_name,
    "no-such-name": _no_such_name,
    "ambiguous-name": lambda found, names: Wording(
        say("{found} could mean {names}.", found=described(found), names=either(names)),
        say("Write the one you mean."),
    ),
    "not-a-table-of-names": _wrong_type(_NOT_A_TABLE, Phrase("Write it like {example}.")),
    "too-many-names": lambda count, most: Wording(_so_many_keys(count), _AT_MOST(most=most)),
    "name-twice": stated(Phrase("One name is here twice, spelt in two ways."), _KEEP_ONE),
    "not-a-table": lambda found, keys: Wording(
        _NOT_A_TABLE(found=described(found)),
        say("Write a table with keys such as {keys}.", keys=commas(keys)),
    ),
    "too-many-keys": lambda count: Wording(
        _so_many_keys(count), say("Check that it is the right file.")
    ),
    "key-twice": stated(Phrase('"{key}" is here twice, spelt in two ways.'), _KEEP_ONE),
    "no-such-key": hinted(_STRAY, of_words=False),
    "key-needs-dot": stated(_STRAY, Phrase("Join the two with a dot: {joined}")),
    "key-is-heading": stated(
        _STRAY, Phrase("It is a heading of its own, in square brackets: {heading}.")
    ),
    "key-belongs-at-top": stated(
        _STRAY, Phrase("Move it to the top of the file, above the first line in square brackets.")
    ),
    "key-belongs-under": lambda key, headings: Wording(
        _STRAY(key=key),
        say(
            "It goes under {headings}. Is that line missing, or behind a #?",
            headings=series(headings, "or"),
        ),
    ),
}

"""Finds the Latin words in what a player reads, where all else is in other scripts.

Each function takes one kind of document, and yields its words that have no business there.
"""

import json
import re
from html.parser import HTMLParser

from pbem.orders.schema import order_schema
from pbem.reading.markers import BEGIN, END
from pbem.rules.order_cards import CARDS
from pbem.text.rulebook import RULES

ZONE, ADDRESS = "Asia/Taipei", "war@example.org"


def _typed_words(schema):
    """The keys of an order file, and the values of its closed lists."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from schema.get("enum", [schema["const"]] if "const" in schema else ())
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from _typed_words(part)


_TYPED = {*map(str, _typed_words(order_schema()))} | {
    "true",
    "false",
    "none",
    "ability",
    "me",
    "wild",
    "nobody",
}
_KEY = "(?:{})".format("|".join(sorted(filter(None, _TYPED), key=len, reverse=True)))
_WORD = re.compile(r"[A-Za-z]+(?:[-_][A-Za-z]+)*")
_NAMES = "|".join([r"report\.html", r"report\.json", r"(?:orders)?\.toml", ZONE, ADDRESS])
_IN_PROSE = re.compile(
    "|".join(
        [
            _NAMES,
            rf"\b(?:{'|'.join(RULES.keys() - {'U'})})\b",
            rf'"{_KEY}"',  # what to type
            rf"(?<=\d )\((?:{_KEY}|[^A-Za-z()])+\)",  # the key, after its line's number
            rf"\b{_KEY} = (?:{_KEY}|[^A-Za-z,])+",  # a line of an example
        ]
    )
)
_IN_CODE = re.compile(
    "|".join(
        [
            _NAMES,
            BEGIN,
            END,
            "pbem report",
            "pbem verify",
            "pbem reference",
            "[0-9a-f]{16,}",
            '(?m:^key = ".*?")',
        ]
    )
)
_IN_NOTES = re.compile(rf"\b(?:{'|'.join(CARDS)})\b")
_SHOWN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"}
_UNSEEN_IN_MENU = {
    "base", "claims", "draft", "draws", "ends", "everyone", "heading", "id", "idle", "implied",
    "key", "kind", "look", "markers", "needs", "now", "once", "order", "rewinds", "section",
    "start", "suggests", "table", "tally", "tone", "unless", "unset", "value", "wants",
}  # fmt: skip


def in_prose(text):
    lines = filter(_WORD.search, text.splitlines())
    return [word for line in lines for word in _WORD.findall(_IN_PROSE.sub(" ", line))]


def in_code(text):
    return [word for word in _WORD.findall(_IN_CODE.sub(" ", text)) if word not in _TYPED]


def in_markdown(text):
    for number, part in enumerate(text.replace("\\", "").split("`")):
        yield from in_code(part) if number % 2 else in_prose(part)


def in_form(text):
    """A note names an order card as the player must type it."""
    for line in text.splitlines():
        code, _, note = line.removeprefix("## pbem report").partition("##")
        yield from in_code(code)
        yield from in_prose(_IN_NOTES.sub(" ", note))


def in_bots_file(text):
    for line in text.splitlines():
        yield from in_prose(line) if line.startswith("#") else in_code(line)


def in_mail(text):
    """It may have example orders, and its last lines may be the head of an order file."""
    letter, marker, slip = re.sub("<mailto:.*>", "", text).partition(BEGIN)
    example = "".join(re.findall(r"(?ms)^turn = .*?\n\n(?!\[)", letter))
    yield from in_markdown(re.sub(r"\b[0-9a-f]{16,}\b", "", letter.replace(example, "")))
    yield from in_code(example + marker + slip)


def in_menu(value):
    """The builder's script shows any string but those that it writes to the file."""
    if isinstance(value, str):
        yield from in_prose(re.sub(r"\{\w+\}", " ", value))
    elif isinstance(value, list):
        for item in value:
            yield from in_menu(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in ("says", "places"):
                yield from in_menu(list(item.values()))
            elif key not in _UNSEEN_IN_MENU:
                yield from in_menu(item)


def in_page(text):
    """HTML or SVG."""
    (page := _Page()).feed(text)
    page.close()
    return page.words


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.words, self._within = [], ""

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self._within = "menu" if attributes.get("id") == "menu" else tag
        shown = [attributes[name] for name in _SHOWN_ATTRIBUTES & attributes.keys()]
        headings = re.findall("'(.*?)'", attributes.get("style", "")) if tag == "table" else []
        self.words += in_prose(" ".join(shown + headings))

    def handle_endtag(self, tag):
        self._within = ""

    def handle_data(self, data):
        match self._within:
            case "menu":
                self.words += in_menu(json.loads(data))
            case "code":
                self.words += in_code(data)
            case "pre":
                self.words += in_mail(data) if BEGIN in data else in_bots_file(data)
            case "dt" if data in RULES:
                pass
            case "script" | "style":
                pass
            case _:
                self.words += in_prose(data)

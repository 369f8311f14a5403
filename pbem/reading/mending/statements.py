"""Reads one statement leniently, and writes it strictly."""

import re
from collections.abc import Callable

import tomli

from pbem.reading.problems import Misread, shortened
from pbem.reading.tokens import MOST_DEPTH
from pbem.reading.writing import inline, toml_key

_SPACES = "\u00a0\u1680\u202f\u205f\u3000\u200c\u200d\f\v" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_DOUBLE = "\u201c\u201d\u201e\u201f\u00ab\u00bb\u2033\u300c\u300d\u300e\u300f\u301d\u301e\uff02"
_SINGLE = "\u2018\u2019\u201a\u201b\u2032\uff07"
# One letter for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("\u3001\u3002\u3010\u3011\u2212", ",.[]-", strict=True))
    | dict.fromkeys(_SPACES, " ")
    | dict.fromkeys(_DOUBLE, '"')
    | dict.fromkeys(_SINGLE, "'")
)

_WORD = r"[^\s.=\[\]{},#\"':]++(?:'\w++)?+"
_BARE_KEY = rf"{_WORD}(?: ++{_WORD}){{0,3}}+"
_ANY_KEY = rf"""(?:{_BARE_KEY}|"[^"\n]*+"|'[^'\n]*+')"""
LOOKS_LIKE_TOML = re.compile(
    rf"[ \t]*+(?:\[|{_ANY_KEY}(?:[ \t]*+\.[ \t]*+{_ANY_KEY})*+[ \t]*+=(?!=))"
)
_KEY = re.compile(_BARE_KEY)
_NAME = re.compile(r"[\w@%*\u00d7.+'\u2010-\u2015-]++(?: ++[\w@%*\u00d7.+'\u2010-\u2015-]++){0,4}+")
_SCALAR = re.compile(r"true|false|[+-]?(?:0|[1-9]\d{0,17})(?:\.\d+)?", re.ASCII)
_BLANK = re.compile(r"[ \t]*+")
_GAP = re.compile(r"(?:[ \t\n]++|#[^\n]*+)*+")
_LINE_END = re.compile(r"[ \t]*+(?:#[^\n]*+)?+(?=\n|\Z)")
_NEXT_ITEM = re.compile(r"[ \t]*+(?:[,\]}=.#\n]|\Z)")
_NEXT_VALUE = re.compile(r"[ \t]*+(?:[,#\n]|\Z)")
_STRICT = {'"': re.compile(r'"(?:\\.|[^"\\\n])*+"'), "'": re.compile(r"'[^'\n]*+'")}
_MOST_WRAPS = 100
_REMARK = re.compile(r"#(?!\d)|//")
_OPENING = "\u201c\u2018\u201e\u201a\u00ab\u300c\u300e\u301d"
_CLOSING = "\u201d\u2019\u00bb\u300d\u300f\u301e"


def plain_text(text: str) -> str:
    return text.translate(_PLAIN)


class Scanner:
    """`note` is told the kind of each repair. `is_statement` judges a line by itself."""

    def __init__(
        self, typed: str, note: Callable[[str], None], is_statement: Callable[[str], bool]
    ) -> None:
        self.is_statement = is_statement
        self.typed, self.text, self.note = typed, plain_text(typed), note
        self.at = 0

    def statement(self, start: int) -> str:
        """Leaves `at` at the end of the statement's last line."""
        self.at = start
        if self._take("["):
            brackets = 1 + self._take("[")
            key = self._key()
            if sum(self._take("]") for _ in range(brackets)) < brackets:
                raise Misread("heading-not-closed", closer="]" * brackets)
            strict = f"{'[' * brackets}{key}{']' * brackets}"
        else:
            strict = self._pair(0)
        self._match(_BLANK)
        if not (end := _LINE_END.match(self.text, self.at)):
            raise Misread("left-over", text=self._ahead())
        self._take("#")
        self.at = end.end()
        return strict

    def _pair(self, depth: int) -> str:
        key = self._key()
        self._wrapped(depth, "=")
        if self._take(":"):
            self.note("colon")
        elif not self._take("="):
            raise Misread("no-equals-sign", key=shortened(key))
        self._wrapped(depth, "\"'[{")
        self._match(_BLANK)
        if key.lower() == "text" and not self.text.startswith(('"', "'"), self.at):
            # Without quotes there is no telling where it ends.
            raise Misread("message-unquoted")
        if key.lower() == "text" and not depth:
            return f"{key} = {inline(self._string(_LINE_END))}"
        return f"{key} = {self._value(depth) if depth else self._values()}"

    def _values(self) -> str:
        """One value, or several with commas and no brackets."""
        values = [self._value(0)]
        while not values[-1].startswith(("[", "{")) and self._take(","):
            self.note("no-brackets")
            self._match(_BLANK)
            values.append(self._value(0))
        return values[0] if len(values) == 1 else f"[{', '.join(values)}]"

    def _key(self) -> str:
        parts = [self._key_part()]
        while self._take("."):
            parts.append(self._key_part())
        return ".".join(map(toml_key, parts))

    def _key_part(self) -> str:
        self._match(_BLANK)
        if self.text.startswith(('"', "'"), self.at):
            return self._string(_NEXT_ITEM)
        if not (word := self._match(_KEY)):
            raise Misread("name-expected", before=self._ahead())
        if toml_key(word) != word:
            self.note("unquoted")
        return word

    def _value(self, depth: int) -> str:
        if depth > MOST_DEPTH:
            raise Misread("brackets-too-deep", most=MOST_DEPTH)
        if self._take("["):
            return f"[{self._items(']', lambda: self._value(depth + 1))}]"
        if self._take("{"):
            items = self._items("}", lambda: self._pair(depth + 1))
            if "\n" in items:
                self.note("wrapped")
            return "{ " + items.replace("\n", " ") + " }"
        if self.text.startswith(('"', "'"), self.at):
            return inline(self._string(_NEXT_ITEM if depth else _NEXT_VALUE))
        if _LINE_END.match(self.text, self.at):
            raise Misread("no-value")
        word = self._match(_NAME)
        if not word or not (_NEXT_ITEM if depth else _NEXT_VALUE).match(self.text, self.at):
            raise Misread("value-not-understood")
        if _SCALAR.fullmatch(word):
            return word
        self.note("unquoted")
        return inline(word)

    def _items(self, closer: str, item: Callable[[], str]) -> str:
        """Keeps the line breaks between items."""
        written = ""
        while True:
            breaks = "\n" * self._match(_GAP).count("\n")
            if self._take(closer):
                return written.removesuffix(", ") + breaks
            if self.at == len(self.text) or (closer == "]" and breaks and self._at_statement()):
                break
            written += breaks + item()
            breaks = "\n" * self._match(_GAP).count("\n")
            if self._take(closer):
                return written + breaks
            if not self._take(","):
                break
            written += breaks + ", "
        raise Misread("comma-or-closer-missing", closer=closer)

    def _at_statement(self) -> bool:
        return self.text[self.at] != "[" and bool(LOOKS_LIKE_TOML.match(self.text, self.at))

    def _wrapped(self, depth: int, openers: str) -> None:
        """Steps over a line break that a mailer has put into a statement."""
        self._match(_BLANK)
        if self.text.startswith("\n", self.at):
            after = _GAP.match(self.text, self.at)
            assert after
            is_heading = re.compile(r"\[\[?[^\"'\n,]*\]").match(self.text, after.end())
            if depth or (self.text.startswith(tuple(openers), after.end()) and not is_heading):
                self.note("wrapped")
                self.at = after.end()

    def _string(self, follower: re.Pattern[str]) -> str:
        """`follower` is what must come after the closing quote, which tells it from inner ones."""
        start, quote = self.at, self.text[self.at]
        if self.text.startswith(quote * 3, start):
            return self._block(quote)
        strict = _STRICT[quote].match(self.typed, start)
        if strict and follower.match(self.text, strict.end()):
            self.at = strict.end()
            return self._content(strict[0][1:-1], quote)
        end = self._closing(quote, start, follower)
        inside = self.typed[start + 1 : end]
        curly = (self.typed[start], self.typed[end]) != (quote, quote)
        self.note("curly" if curly else "wrapped" if "\n" in inside else "inner-quotes")
        self.at = end + 1
        return self._content(re.sub(r"[ \t]?\n", " ", inside), quote)

    def _closing(self, quote: str, start: int, follower: re.Pattern[str]) -> int:
        """The first mark that closes no inner quotation. To look further might take in a secret."""
        wraps = inner = 0
        for found in re.compile(f"[{quote}\n]").finditer(self.text, start + 1):
            at = found.start()
            if found[0] == "\n":
                wraps += 1
                ahead = self.text[at + 1 : at + 200].partition("\n")[0].strip()
                if wraps > _MOST_WRAPS or _REMARK.match(ahead) or self.is_statement(ahead):
                    break
            elif self._is_within_a_word(at, quote):
                continue
            elif self._opens(at, start):
                inner += 1
            elif inner:
                inner -= 1
            elif follower.match(self.text, at + 1):
                return at
            else:
                break
        raise Misread("quotes-unpaired")

    def _is_within_a_word(self, at: int, quote: str) -> bool:
        """An apostrophe, or a mark that has been escaped."""
        before, after = self.text[at - 1], self.text[at + 1 : at + 2]
        return before == "\\" if quote == '"' else before.isalpha() and after.isalpha()

    def _opens(self, at: int, start: int) -> bool:
        """Chinese has no spaces, but its marks show which way they face."""
        before, after = self.text[at - 1], self.text[at + 1 : at + 2]
        if not after.strip() or after in ",]}#" or self.typed[at] in _CLOSING:
            return False
        is_curly = self.typed[at] in _OPENING
        return is_curly or at == start + 1 or before.isspace() or before in "(:"

    def _block(self, quote: str) -> str:
        start, fence = self.at, quote * 3
        closer = re.compile(f"(?<!\\\\){fence}(?!{quote})")
        found = (
            closer.search(self.typed, start + 3) if self.typed.startswith(fence, start) else None
        )
        if not (found := found or closer.search(self.text, start + 3)):
            raise Misread("text-never-ends", fence=fence)
        if self.typed[start : start + 3] + self.typed[found.start() : found.end()] != fence * 2:
            self.note("curly")
        self.at = found.end()
        return self._content(self.typed[start + 3 : found.start()], fence)

    def _content(self, inside: str, quote: str) -> str:
        """With its escapes undone; or as it stands, if its backslashes are not TOML's."""
        try:
            text: str = tomli.loads(f"k = {quote}{inside}{quote}")["k"]
        except ValueError:
            if "\\" in inside:
                self.note("backslash")
            return inside
        return text

    def _take(self, mark: str) -> bool:
        self._match(_BLANK)
        return self.text.startswith(mark, self.at) and bool(self._advance(self.at + 1))

    def _match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        return self._advance(found.end()) if found else ""

    def _advance(self, end: int) -> str:
        typed, text = self.typed[self.at : end], self.text[self.at : end]
        if typed != text and "#" not in text[:-1]:
            self.note("spaces" if any(letter in _SPACES for letter in typed) else "full-width")
        self.at = end
        return text

    def _ahead(self) -> str:
        return shortened(self.typed[self.at : self.at + 60].partition("\n")[0].strip())

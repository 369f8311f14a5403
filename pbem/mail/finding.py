"""Finds the orders in a mail: in an attachment, else in the new text, else in what it quotes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from pbem.mail.incoming import Attachment, Mail
from pbem.reading.spelling import fold

_QUOTING = re.compile(r"(?:[ \t]*+>){1,99}+ ?")
_STATEMENT = re.compile(r"\s*+(?:\[\[?[\w. -]{1,40}\]|([\w.\"-]{1,80}+)\s*+=)")
_ORDER = re.compile(
    r"(?i)\s*+(?:(?:card|resign)\s*+[=:]|\[\[?\s*(?:march|hero|message|event|standing))"
)
_MARKER = re.compile(r"(?i)\W*+pbem orders (begin|end)\W*+$")
_TURN = re.compile(r"(?i)\s*+turn\s*+=\s*+\"?(\d{1,4})")
# Outlook and others quote a mail with no marks, below one of these.
_DIVIDER = re.compile(
    r"(?i)\s*+(?:-{2,}+ ?(?:original|forwarded|ursprüngliche|message d|原始)|_{20,}+\s*+$"
    r"|\*?(?:from|von|de|寄件者|发件人|差出人) ?:\*? .*(?:@|<))"
)
_DOCUMENTS = (".toml", ".txt", ".doc", ".docx", ".rtf", ".odt", ".pdf")


class Found(NamedTuple):
    raw: bytes
    where: Literal["attachment", "text", "quote", "form"]
    """The last is an attached form that nobody has changed."""
    rivals: int = 0
    """How many other attachments could as well be meant."""

    @property
    def is_deliberate(self) -> bool:
        """A quotation or a blank form may have come back by accident."""
        return self.where in ("attachment", "text")


class Line(NamedTuple):
    depth: int
    text: str

    def is_like(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(unicodedata.normalize("NFKC", self.text[:200]))


def holders(mail: Mail, keys: dict[str, str]) -> list[str]:
    """The players whose keys the mail has: an attachment's first, then in reading order."""
    text = fold(" ".join([*(file.text for file in mail.attachments), *mail.bodies]))
    places = {player: text.find(fold(key)) for player, key in keys.items()}
    return sorted((player for player in keys if places[player] >= 0), key=places.__getitem__)


def find_orders(mail: Mail, turn: int, is_blank: Callable[[bytes], bool]) -> Found | None:
    """Only the best is taken. If it is wrong the player must hear so, and no older one be used."""
    return next(_candidates(mail, turn, is_blank), None)


def _candidates(mail: Mail, turn: int, is_blank: Callable[[bytes], bool]) -> Iterator[Found]:
    files = [file for file in mail.attachments if _has_orders(_lines(file.text))]
    files = [file for file in files if not file.name.lower().startswith("report.")]
    filled = list(dict.fromkeys(file.raw for file in files if not is_blank(file.raw)))
    timely = [raw for raw in filled if _turn(_lines(Attachment("", raw).text)) == turn]
    if timely:
        yield Found(timely[0], "attachment", len(timely) - 1)
    bodies = [_lines(body) for body in mail.bodies]
    yield from (Found(text.encode(), "text") for lines in bodies if (text := _new_orders(lines)))
    yield from (Found(raw, "attachment") for raw in filled)
    for file in mail.attachments:
        if (
            file not in files
            and "order" in file.name.lower()
            and file.name.lower().endswith(_DOCUMENTS)
        ):
            yield Found(file.raw, "attachment")  # so that the receipt can say what is wrong with it
    for lines in bodies:
        if (text := _quoted_orders(lines)) and not is_blank(text.encode()):
            yield Found(text.encode(), "quote")
    yield from (Found(file.raw, "form") for file in files)


def _lines(body: str) -> list[Line]:
    lines, floor, in_text = [], 0, False
    for text in body.split("\n"):
        marks = None if in_text else _QUOTING.match(text)
        line = (
            Line(floor + marks[0].count(">"), text[marks.end() :]) if marks else Line(floor, text)
        )
        if not (marks or in_text) and line.is_like(_DIVIDER):
            floor += 1
            line = line._replace(depth=floor)
        if not marks and (in_text or line.is_like(_STATEMENT)):
            in_text ^= (text.count('"""') + text.count("'''")) % 2 == 1  # a > there is the player's
        lines.append(line)
    return lines


def _new_orders(lines: list[Line]) -> str:
    if not _has_orders([line for line in lines if not line.depth]):
        return ""
    form = _first_form(lines)
    if form and form[0].depth and any(not line.depth and line.is_like(_STATEMENT) for line in form):
        return _joined(_filled_in(form))
    new = list(_without_trimmings(lines))
    if sum(bool(line.is_like(_MARKER)) for line in new) > 2:
        new = _first_form(new)
    if _turn(new) is None and (turn := _turn(lines)) is not None:
        first = next(
            n for n, line in enumerate(new) if line.is_like(_STATEMENT) or line.is_like(_ORDER)
        )
        new.insert(first, Line(0, f"turn = {turn}  # from the mail that this answered"))
    return _joined(new)


def _without_trimmings(lines: list[Line]) -> Iterator[Line]:
    """The new lines, less a signature and any "On Monday, Ann wrote:"."""
    new = [(number, line) for number, line in enumerate(lines) if not line.depth]
    last = max(number for number, line in new if line.is_like(_ORDER))
    for number, line in new:
        if number > last and line.text == "-- ":
            return
        following = next((later for later in lines[number + 1 : number + 4] if later.text), line)
        if not (following.depth and line.text.rstrip().endswith((":", "\uff1a"))):
            yield line


def _filled_in(form: list[Line]) -> Iterator[Line]:
    """A quoted form with new lines typed into it. A new line replaces a quoted one with its key."""
    tables: list[list[Line]] = [[]]
    for line in form:
        if (statement := line.is_like(_STATEMENT)) and not statement[1]:
            tables.append([])
        tables[-1].append(line)
    for table in tables:
        typed = {_key(line) for line in table if not line.depth} - {""}
        yield from (line for line in table if not (line.depth and _key(line) in typed))


def _quoted_orders(lines: list[Line]) -> str:
    depths = [line.depth for line in lines if line.depth and line.is_like(_ORDER)]
    quoted = [line for line in lines if line.depth == min(depths, default=-1)]
    if not (form := _first_form(quoted)):
        stated = [number for number, line in enumerate(quoted) if line.is_like(_STATEMENT)]
        form = quoted[stated[0] : stated[-1] + 1] if stated else []
    return _joined(form) if _has_orders(form) else ""


def _first_form(lines: list[Line]) -> list[Line]:
    """If its end is missing it runs on, and will be refused as cut short."""
    marks = [
        (n, found[1].lower()) for n, line in enumerate(lines) if (found := line.is_like(_MARKER))
    ]
    begin = next((n for n, mark in marks if mark == "begin"), len(lines))
    return lines[begin : next((n + 1 for n, mark in marks if mark == "end" and n > begin), None)]


def _has_orders(lines: list[Line]) -> bool:
    return any(line.is_like(_ORDER) for line in lines)


def _turn(lines: list[Line]) -> int | None:
    return next((int(found[1]) for line in lines if (found := line.is_like(_TURN))), None)


def _key(line: Line) -> str:
    return fold(found[1] or "") if (found := line.is_like(_STATEMENT)) else ""


def _joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines).strip() + "\n"

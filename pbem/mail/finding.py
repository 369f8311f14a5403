"""Finds the orders in a mail: in an attachment, else in the new text, else in what it quotes."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from pbem.campaign.storage.record import sha256
from pbem.mail.incoming import Attachment, Mail
from pbem.mail.quoting import STATEMENT, Line, lines_of
from pbem.reading.spelling import fold

_ORDER = re.compile(
    r"(?i)\s*+(?:(?:card|resign)\s*+[=:]|\[\[?\s*(?:march|hero|message|event|standing))"
)
_MARKER = re.compile(r"(?i)\W*+pbem orders (begin|end)\W*+$")
_TURN = re.compile(r"(?i)\s*+turn\s*+=\s*+\"?(\d{1,4})")
_DOCUMENTS = (".toml", ".txt", ".doc", ".docx", ".rtf", ".odt", ".pdf")


class Found(NamedTuple):
    raw: bytes
    where: Literal["attachment", "text", "quote", "form"]
    """The last is an attached form that nobody has changed."""
    rivals: int = 0
    """How many other attachments could as well be meant."""
    is_also_typed: bool = False
    """The text has orders too, which were passed over."""

    @property
    def is_deliberate(self) -> bool:
        """A quotation or a blank form may have come back by accident."""
        return self.where in ("attachment", "text")


def echo_name(raw: bytes) -> str:
    """For a receipt's attachment. If it comes back, the name shows whether it has been edited."""
    return f"orders-as-read-{sha256(b''.join(raw.split()))[:6]}.toml"


def shares(mail: Mail, keys: dict[str, str]) -> dict[str, Mail]:
    """Each seat's part of the mail. The text, and any file with no key, are the writer's."""

    def holder(text: str) -> str:
        folded = fold(text)
        places = {folded.find(fold(key)): player for player, key in keys.items()}
        return places[min(places.keys() - {-1})] if places.keys() - {-1} else ""

    holders = [holder(file.text) for file in mail.attachments]
    seats = list(dict.fromkeys(filter(None, holders)))
    writer = holder(" ".join(mail.bodies)) or (seats[0] if len(seats) == 1 else "")
    return {
        seat: mail._replace(
            bodies=mail.bodies * (seat == writer),
            attachments=[
                file
                for file, named in zip(mail.attachments, holders, strict=True)
                if seat == (named or writer)
            ],
        )
        for seat in dict.fromkeys(filter(None, [writer, *seats]))
    }


def find_orders(mail: Mail, turn: int, key: str, is_blank: Callable[[bytes], bool]) -> Found | None:
    """Only the best is taken. If it is wrong the player must hear so, and no older one be used."""
    return next(_candidates(mail, turn, key, is_blank), None)


def _candidates(
    mail: Mail, turn: int, key: str, is_blank: Callable[[bytes], bool]
) -> Iterator[Found]:
    others = [file for file in mail.attachments if not file.name.lower().startswith("report.")]
    files = [file for file in others if _has_orders(lines_of(file.text))]
    filled = [file for file in files if not is_blank(file.raw)]
    fresh = [file for file in filled if not _is_quoted(file)]
    bodies = [lines_of(body) for body in mail.bodies]
    typed = next(filter(None, (_new_orders(lines, key) for lines in bodies)), "")

    if meant := [file.raw for file in fresh if _is_for(lines_of(file.text), turn, key)]:
        yield Found(meant[0], "attachment", len(set(meant)) - 1, bool(typed))
    if typed:
        yield Found(typed.encode(), "text")
    yield from (Found(file.raw, "attachment") for file in fresh)
    for file in others:
        name = file.name.lower()
        if (
            "order" in name
            and name.endswith(_DOCUMENTS)
            and not (file in files or _is_quoted(file))
        ):
            yield Found(file.raw, "attachment")  # so that the receipt can say what is wrong with it
    yield from (Found(file.raw, "quote") for file in filled)
    for lines in bodies:
        if (text := _quoted_orders(lines, key)) and not is_blank(text.encode()):
            yield Found(text.encode(), "quote")
    if others == mail.attachments:  # or else the report has come back whole, form and all
        yield from (Found(file.raw, "form") for file in files if not file.is_forwarded)


def _is_for(lines: list[Line], turn: int, key: str) -> bool:
    """Another game's file has another key."""
    keys = [line.text for line in _tables(lines)[0] if _key(line) == "key"]
    return _turn(lines) == turn and all(fold(key) in fold(text) for text in keys)


def _is_quoted(file: Attachment) -> bool:
    return file.is_forwarded or file.name == echo_name(file.raw)


def _new_orders(lines: list[Line], key: str) -> str:
    if not _has_orders([line for line in lines if not line.depth]):
        return ""
    quoted = [span for span in _own_forms(lines, key) if lines[span.start].depth]
    for span in quoted[:1]:
        if any(not line.depth and line.is_like(STATEMENT) for line in lines[span]):
            above, below = _typed(lines[: span.start + 1]), _typed(lines[span.stop :])
            return _joined(_merged(above, lines[span], below))
    new = _typed(lines)
    if len(forms := _forms(new)) > 1:
        new = new[forms[0]]
    answered = lines[quoted[0]] if quoted else _beside_the_key(lines, key)
    if _turn(new) is None and (turn := _turn(answered)) is not None:
        first = next((n for n, line in enumerate(new) if _is_order(line)), 0)
        new.insert(first, Line(0, f"turn = {turn}  # from the mail that this answered"))
    return _joined(new)


def _typed(lines: list[Line]) -> list[Line]:
    """The new lines, less a signature and any "Ann wrote:"; none, if none is an order."""
    new = [(number, line) for number, line in enumerate(lines) if not line.depth]
    last = max((number for number, line in new if line.is_like(_ORDER)), default=-1)
    kept = []
    for number, line in new:
        if number > last and line.text == "-- ":
            break
        following = next((later for later in lines[number + 1 : number + 4] if later.text), line)
        is_attribution = following.depth and line.text.rstrip().endswith((":", "\uff1a"))
        if _is_order(line) or not is_attribution:
            kept.append(line)
    return kept if any(map(_is_order, kept)) else []


def _merged(above: list[Line], form: list[Line], below: list[Line]) -> Iterator[Line]:
    """A quoted form, with lines typed into it and around it. A new key replaces a quoted one."""
    if (above or below) and form[-1].is_like(_MARKER):
        form = form[1:-1]  # it is whole, and the markers would no longer be at the ends
    (loose, *earlier), (heading, *tables) = _tables(above), _tables(form)
    for table in (loose + heading, *tables, *earlier, below):
        typed = {_key(line) for line in table if not line.depth} - {""}
        yield from (line for line in table if not (line.depth and _key(line) in typed))


def _tables(lines: list[Line]) -> list[list[Line]]:
    """The first is what stands above any header."""
    tables: list[list[Line]] = [[]]
    for line in lines:
        if (statement := line.is_like(STATEMENT)) and not statement[1]:
            tables.append([])
        tables[-1].append(line)
    return tables


def _quoted_orders(lines: list[Line], key: str) -> str:
    """Never from a report of ours, where a rival's message may look like orders."""
    forms = [lines[span] for span in _own_forms(lines, key)]
    if filled := [form for form in forms if _has_orders(form)]:
        return _joined(min(filled, key=lambda form: form[0].depth))
    if forms:  # our reply slips, each as deep as the mail that it ends
        above = [line for line in lines if line.depth < min(form[0].depth for form in forms)]
        depth = min((line.depth for line in above if line.is_like(_ORDER)), default=0)
        quoted = [line for line in above if line.depth == depth]
    else:
        quoted = _beside_the_key(lines, key)
    stated = [number for number, line in enumerate(quoted) if _is_order(line)]
    if not _has_orders(quoted):
        return ""
    heading = [Line(0, f"turn = {_turn(forms[0])}")] if forms and _turn(quoted) is None else []
    return _joined(heading + quoted[stated[0] : stated[-1] + 1])


def _forms(lines: list[Line]) -> list[slice]:
    """One whose end is missing runs on to the next, and will be refused as cut short."""
    marks = [
        (n, found[1].lower()) for n, line in enumerate(lines) if (found := line.is_like(_MARKER))
    ]
    return [
        slice(begin, end + (closing == "end"))
        for (begin, opening), (end, closing) in pairwise([*marks, (len(lines), "")])
        if opening == "begin"
    ]


def _own_forms(lines: list[Line], key: str) -> list[slice]:
    return [span for span in _forms(lines) if fold(key) in fold(_joined(lines[span]))]


def _beside_the_key(lines: list[Line], key: str) -> list[Line]:
    """The lines of the quotation that holds the key."""
    depths = (line.depth for line in lines if line.depth and fold(key) in fold(line.text[:200]))
    depth = min(depths, default=-1)
    return [line for line in lines if line.depth == depth]


def _is_order(line: Line) -> bool:
    return bool(line.is_like(STATEMENT) or line.is_like(_ORDER))


def _has_orders(lines: list[Line]) -> bool:
    return any(line.is_like(_ORDER) for line in lines)


def _turn(lines: list[Line]) -> int | None:
    heading = _tables(lines)[0]
    return next((int(found[1]) for line in heading if (found := line.is_like(_TURN))), None)


def _key(line: Line) -> str:
    return fold(found[1] or "") if (found := line.is_like(STATEMENT)) else ""


def _joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines).strip() + "\n"

"""The order file that a reply amounts to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Literal, NamedTuple

from pbem.orders.model import Orders
from pbem.orders.replies.earlier_orders import Numbered, orders_of, rejoined
from pbem.orders.replies.known import Known, letters
from pbem.orders.replies.our_mail import without_our_mail
from pbem.orders.replies.pieces import GAP, HEADING_KEYS, Piece, is_ours, pieces_of
from pbem.reading.decoding import decode, recoded
from pbem.reading.markers import stamp_in
from pbem.reading.mending.lines import not_read, sorted_lines, unmarked
from pbem.reading.mending.outline import outline_of
from pbem.reading.problems import Misread, Problem, problem

Origin = Literal["typed", "quoted", "form", "quoted-form", "none"]
"""Where the orders stand. A "form" is one that nobody has changed."""


class Reply(NamedTuple):
    raw: bytes
    """The order file."""
    origin: Origin = "typed"
    notes: Sequence[Problem] = ()
    """What was left out of it, other than known quotations."""
    numbers: Sequence[int] = ()
    """The reply's line for each of the file's, if they differ."""
    written_for: int | None = None
    """The link of the report that it answers, if it says."""
    typed: str = ""
    """The file less anything that we added, as a later mail would quote it."""
    had_quotation: bool = False

    @classmethod
    def of_file(cls, raw: bytes) -> "Reply":
        """For one that is known to quote nothing."""
        with suppress(Misread):
            text = decode(raw)[0]
            return cls(raw, written_for=stamp_in(text), typed=text)
        return cls(raw)

    def located(self, problems: Iterable[Problem]) -> list[Problem]:
        """With their lines as the writer counts them."""
        lines = dict(enumerate(self.numbers, 1))
        return [each._replace(line=lines.get(each.line, each.line)) for each in problems]


class Slip(NamedTuple):
    turn: int
    question: int
    stamp: int | None


def as_file(raw: bytes, known: Known) -> Reply:
    """A file is kept byte for byte, unless it is recoded, or has a pasted mail's quotation."""
    raw, encoding = recoded(raw, known.code_page)
    try:
        reply = as_mail(decode(raw)[0], known)
    except Misread:
        return Reply(raw, "none")
    if not reply.had_quotation or reply.origin == "none":
        reply = reply._replace(raw=raw, notes=(), numbers=())
    notes = [problem("other-encoding", encoding=encoding)] if encoding else []
    return reply._replace(notes=[*notes, *reply.notes])


def sorted_pieces(text: str, known: Known) -> tuple[list[Piece], dict[int, str]]:
    """Less our own mail; and the lines that stand in the place of some of that."""
    left, doubtful = without_our_mail(text, known)
    return pieces_of(rejoined(_with_gaps(left), known.forms), known), doubtful


def as_mail(text: str, known: Known) -> Reply:
    pieces, doubtful = sorted_pieces(text, known)
    origin, used = _orders_among(pieces, known)
    kept = set(used)
    unused = [p for p in pieces if not (p in kept or p.is_gap or p.is_replaced)]
    notes = [not_read(n, unmarked(line)[1]) for n, line in doubtful.items() if letters(line)]
    notes += _notes(unused, origin)
    if origin == "none":
        return Reply(b"", origin, notes)

    typed = "".join(f"{piece.line.text}\n" for piece in sorted(used, key=lambda p: p.line.number))
    first = next(piece for piece in used if piece.line.is_statement)
    slip = slip_answered(text, first.numbers[0], known.key)
    file = [
        (number, line)
        for piece in used
        for number, line in zip(piece.numbers, piece.line.text.split("\n"), strict=True)
    ]
    top = [number for number, _ in file].index(first.numbers[0])
    if slip and slip.question and not any(piece.line.key == "question" for piece in used):
        file.insert(top, (0, f"question = {slip.question}"))
    if slip and not any(piece.line.key == "turn" for piece in used):
        file.insert(top, (0, f"turn = {slip.turn}"))
    stamp = stamp_in(typed)
    is_all_there = sum(bool(n) for piece in pieces for n in piece.numbers) == text.count("\n") + 1
    return Reply(
        "".join(f"{line}\n" for _, line in file).encode(errors="replace"),
        origin,
        notes,
        [number for number, _ in file],
        slip.stamp if slip and stamp is None else stamp,
        typed,
        not is_all_there
        or any(p.line.is_statement or p.is_replaced for p in set(pieces) - kept)
        or (origin == "quoted" and any(piece.is_repeat for piece in used)),
    )


def _with_gaps(lines: dict[int, str]) -> Iterator[Numbered]:
    for number, line in lines.items():
        if number > 1 and number - 1 not in lines:
            yield GAP
        yield number, line


def _orders_among(pieces: list[Piece], known: Known) -> tuple[Origin, list[Piece]]:
    """What was typed; or else the least deep of the orders that are quoted."""
    forms = {orders_of(sorted_lines(form, outline_of(Orders))) for form in known.forms}
    typed = _in_order(pieces)
    if any(piece.line.kind == "heading" or _is_order(piece) for piece in typed):
        is_blank = letters(
            "".join(piece.line.text for piece in typed if piece.line.kind != "prose")
        )
        return "form" if is_blank in map(letters, known.forms) else "typed", typed
    runs = groupby(
        pieces, lambda piece: piece.is_quoted and not piece.is_gap and piece.line.depth + 1
    )
    quotations = sorted((list(run) for depth, run in runs if depth), key=lambda q: q[0].line.depth)
    for quotation in quotations:
        stated = [piece for piece in quotation if piece.line.is_statement]
        if any(piece.is_card for piece in stated) and not is_ours(stated, known):
            is_blank_form = orders_of(piece.line for piece in stated) in forms
            return "quoted-form" if is_blank_form else "quoted", _trimmed(quotation)
    return "none", []


def _is_order(piece: Piece) -> bool:
    return piece.line.key.partition(".")[0] not in ("", *HEADING_KEYS)


def _in_order(pieces: list[Piece]) -> list[Piece]:
    """What was typed, as one file, though it stood above, within and below a quotation."""
    runs = groupby(pieces, lambda piece: piece.is_gap or piece.is_quoted)
    parts = [
        [p for p in run if not p.is_replaced] for is_quotation, run in runs if not is_quotation
    ]
    file: list[Piece] = []
    words: list[Piece] = []
    for part in parts:
        stated = [place for place, piece in enumerate(part) if piece.line.is_statement]
        is_first = not any(piece.line.is_statement for piece in file)
        among = range(0 if is_first else stated[0], stated[-1]) if stated else range(0)
        headings = [place for place, piece in enumerate(file) if piece.line.kind == "heading"]
        top = headings[0] if headings else -1
        for place, piece in enumerate(part):
            if piece.line.kind == "heading":
                top = -1
            if piece.line.kind == "prose" and place not in among:
                words.append(piece)  # a greeting, a signature, or what frames the quotation
            elif top >= 0 and piece.line.kind == "pair" and not piece.line.table:
                file.insert(top, piece)
                top += 1
            else:
                file.append(piece)
    return _trimmed(file) + words


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    full = [place for place, piece in enumerate(pieces) if piece.line.kind != "blank"]
    return pieces[full[0] : full[-1] + 1] if full else []


def _notes(unused: list[Piece], origin: Origin) -> list[Problem]:
    """A repeat goes without saying, unless it has no marks and so might have been meant."""
    notes = [
        not_read(piece.numbers[0], piece.line.text)
        for piece in unused
        if not (piece.is_repeat or piece.line.kind in ("blank", "comment"))
        and piece.line.key not in HEADING_KEYS
    ]
    repeats = [p for p in unused if p.is_repeat and p.line.is_statement and not p.line.depth]
    if repeats and origin == "typed":
        notes.append(problem("taken-as-quoted").at(line=repeats[0].numbers[0]))
    return notes


def slip_answered(text: str, line: int, key: str) -> Slip | None:
    """The first below the orders, or else the last above. A rival's message cannot have the key."""
    lines = [letters(unmarked(line)[1]) for line in text.split("\n")]
    pattern = r"turn(\d{1,4})(?:question(\d{1,4}))?(?:(?!turn\d).){0,200}?key" + letters(key)
    pattern += r"(?:.{0,60}?#pbemreport(\d{1,6}))?"
    found = list(re.finditer(pattern, "".join(lines))) if key else []
    below = [slip for slip in found if slip.end() > sum(map(len, lines[:line]))]
    if not (slips := below or found[-1:]):
        return None
    turn, question, stamp = slips[0].groups()
    return Slip(int(turn), int(question or 0), int(stamp) if stamp else None)

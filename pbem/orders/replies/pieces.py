"""Decides which pieces of a reply are its writer's, once our own mail is out of it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from pbem.orders.model import Orders
from pbem.orders.replies.earlier_orders import Numbered, orders_of, repeats_in
from pbem.orders.replies.known import Known, letters
from pbem.reading.mending.lines import Line, sorted_lines
from pbem.reading.mending.outline import outline_of

HEADING_KEYS = ("game", "turn", "player", "key")
GAP: Numbered = (0, "#")
"""Stands where our mail was. As a comment, it ends a text that was left open."""


@dataclass(eq=False)
class Piece:
    line: Line
    numbers: list[int]
    """Its lines in the reply; 0 for a gap."""
    is_quoted: bool
    is_repeat: bool = False
    is_replaced: bool = False

    @property
    def is_gap(self) -> bool:
        return self.numbers == [0]

    @property
    def is_card(self) -> bool:
        """Every order file has one."""
        return self.line.key in ("card", "resign") and not self.line.table


def pieces_of(lines: list[Numbered], known: Known) -> list[Piece]:
    silent = [(number, "" if (number, line) == GAP else line) for number, line in lines]
    repeats = repeats_in(silent, [*known.typed, *known.forms, *known.typed_before])
    text = "\n".join(line if number else GAP[1] for number, line in silent)
    pieces = []
    for line in sorted_lines(text, outline_of(Orders)):
        spanned = silent[line.number - 1 : line.number + line.text.count("\n")]
        pieces.append(Piece(line, [number for number, _ in spanned], line.depth > 0))
    starts = [piece.line.number - 1 for piece in pieces]
    # From the bottom, so that of two repeats the upper one may be meant.
    for span, earlier in sorted(repeats, key=lambda repeat: -repeat.lines.start):
        repeated = pieces[bisect_left(starts, span.start) : bisect_left(starts, span.stop)]
        is_recent = earlier in known.typed or earlier in known.forms
        if repeated and _is_quotation(repeated, pieces, is_recent):
            _quote(repeated)
    for block in _blocks(pieces):
        if _is_edited(block, known):
            _adopt(block)
    typed = [piece for piece in pieces if piece.line.is_statement and not piece.is_quoted]
    if _were_replaced(typed, known) and _is_introduced(typed[0].line, pieces):
        _quote(typed)
    return pieces


def _quote(pieces: list[Piece]) -> None:
    for piece in pieces:
        piece.is_quoted = piece.is_repeat = True


def _were_replaced(stated: list[Piece], known: Known) -> bool:
    """Whether they are orders that later ones have replaced, though a quotation may be trimmed."""
    if not any(piece.is_card for piece in stated):
        return False
    said = _orders_in(piece.line for piece in stated)

    def read(texts: Sequence[str]) -> list[list[str]]:
        return [_orders_in(sorted_lines(text, outline_of(Orders))) for text in texts]

    def holds_them(orders: list[str]) -> bool:
        rest = iter(orders)
        return all(order in rest for order in said)

    accepted = read(known.accepted)
    if not any(map(holds_them, accepted[1:])):
        return False
    # Taking a line out of the orders in force, or out of rejected ones, is an ordinary change.
    rejected = [orders for orders in read(known.typed) if orders not in accepted]
    return not any(map(holds_them, [accepted[0], *rejected]))


def _orders_in(lines: Iterable[Line]) -> list[str]:
    return [
        orders_of([line]) for line in lines if line.is_statement and line.key not in HEADING_KEYS
    ]


def _is_introduced(first: Line, pieces: Iterable[Piece]) -> bool:
    above = takewhile(lambda piece: piece.line.number < first.number, pieces)
    return any(piece.line.kind == "prose" and not piece.is_quoted for piece in above)


def is_ours(pieces: Sequence[Piece], known: Known) -> bool:
    """Whether they stand in a mail of ours, where a rival's message may look like orders."""
    return _stands_in(pieces, known.sent)


def _stands_in(pieces: Sequence[Piece], texts: Sequence[str]) -> bool:
    said = letters("".join(piece.line.text for piece in pieces))
    return any(said in letters(text) for text in texts)


def _is_quotation(repeated: list[Piece], pieces: list[Piece], is_recent: bool) -> bool:
    """Orders that are sent again on purpose stand by themselves, with no new words above them."""
    first = next((piece.line for piece in repeated if letters(piece.line.text)), repeated[0].line)
    inside = set(repeated)
    if first.depth or any(p.is_card and not (p.is_quoted or p in inside) for p in pieces):
        return True
    is_set_off = not (first.text[:1].isalnum() or first.text.startswith(("[", "#")))
    return is_recent and (is_set_off or _is_introduced(first, pieces))


def _blocks(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Runs of statements, with nothing but comments and blank lines between them."""

    def divides(piece: Piece) -> bool:
        return piece.is_gap or (piece.line.kind == "prose" and not piece.is_repeat)

    return (list(run) for is_divide, run in groupby(pieces, divides) if not is_divide)


def _is_edited(block: list[Piece], known: Known) -> bool:
    """Whether what was typed and what is quoted make one order file."""
    stated = [piece for piece in block if piece.line.is_statement]
    quoted = [piece for piece in stated if piece.is_quoted]
    typed = [piece for piece in stated if not piece.is_quoted]
    if not typed or all(piece.line.key in HEADING_KEYS for piece in quoted):
        return False
    inside = range(quoted[0].line.number, quoted[-1].line.number)
    if any(piece.is_card for piece in quoted):
        outside = [piece for piece in typed if piece.line.number not in inside]
        if any(piece.is_card for piece in outside):
            return False
        if quoted[0].line.depth and outside == typed and _were_replaced(quoted, known):
            return False  # the new line may as well be meant for the later orders
    elif is_ours(quoted, known):
        return False
    elif not _stands_in(quoted, [*known.typed, *known.typed_before]):
        return True  # typed behind a mark
    ends = block.index(quoted[0]), block.index(quoted[-1])
    beside = block[max(0, ends[0] - 1) : ends[1] + 2]
    return not quoted[0].line.depth or any(piece in typed for piece in beside)


def _adopt(block: list[Piece]) -> None:
    """A typed key replaces the quoted one of its table."""
    tables: list[list[Piece]] = [[]]
    for piece in block:
        if piece.line.kind == "heading":
            tables.append([])
        tables[-1].append(piece)
    for table in tables:
        typed = {piece.line.key for piece in table if not piece.is_quoted} - {""}
        for piece in table:
            piece.is_replaced = piece.is_quoted and piece.line.key in typed
            piece.is_quoted = False

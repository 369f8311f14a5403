"""The words of a reply that has no orders, as its writer would have someone else read them."""

import re
from collections.abc import Iterable
from itertools import groupby

from pbem.orders.replies.known import Known, holder_of, letters
from pbem.orders.replies.pieces import Piece
from pbem.orders.replies.reply import sorted_pieces

_FIELD = re.compile(r"\W*\w[\w -]{0,20}[*\s]*[:：]")
_DATED = re.compile(r"\b20\d\d|\d[:.h]\d\d|\d[/.-]\d\d?[/.-]\d")
_RULED = re.compile(r"\s*[-_=\u2014]{4}")


def own_words(text: str, known: Known, secrets: Iterable[str]) -> str:
    """With no quotation, nothing that frames one, no signature below "-- ", and no key."""
    pieces, _ = sorted_pieces(text, known)
    runs = [(is_quoted, list(run)) for is_quoted, run in groupby(pieces, _is_quoted)]
    parts = []
    for place, (is_quoted, run) in enumerate(runs):
        lines = [] if is_quoted else [p.line.text.rstrip() for p in run if _is_said(p, known)]
        frame = _frame(lines, known.address, place + 1 < len(runs))
        parts.append("\n".join(lines[:frame]).strip())
        # What follows a quotation with no marks may be more of it, which we do not know.
        if frame < len(lines) and any(parts) and not any(p.line.depth for p in pieces):
            break
    words = re.split(r"(?m)^--$", "\n\n".join(filter(None, parts)))[0]
    return re.sub(r"\n{3,}", "\n\n", _less_secrets(words, secrets)).strip()


def _is_quoted(piece: Piece) -> bool:
    return piece.is_gap or piece.is_quoted


def _is_said(piece: Piece, known: Known) -> bool:
    """A comment may be a part of the form, or an order that is switched off."""
    line = piece.line
    if line.kind != "comment":
        return not line.is_statement
    is_ours = "pbem" in line.text or any(letters(line.text) in letters(f) for f in known.forms)
    return not (is_ours or re.search(r"[=\[]", line.text))


def _frame(lines: list[str], address: str, is_above_quotation: bool) -> int:
    """Where "Ann wrote:" or a block of headers begins, in any language; else the end."""
    full = [place for place, line in enumerate(lines) if line]
    start = len(lines)
    for place in full:
        line, ending = lines[place].casefold(), lines[place : place + 2]
        is_framed = _FIELD.match(line) or any(map(_introduces, ending)) or _DATED.search(line)
        if address and address.casefold() in line and is_framed:
            start = place
            break
    else:
        if is_above_quotation and full and _introduces(lines[full[-1]]):
            start = full[-1]
    if start < len(lines):
        if start and not _DATED.search(lines[start]) and _DATED.search(lines[start - 1]):
            start -= 1  # it has been wrapped
        above = [place for place in full if place < start][-1:]
        start = above[0] if above and _RULED.match(lines[above[0]]) else start
    return start


def _introduces(line: str) -> bool:
    return line.endswith((":", "："))


def _less_secrets(words: str, secrets: Iterable[str]) -> str:
    """One that is broken over two lines is left, so that the letter is refused."""
    keys = {secret: secret for secret in secrets}
    lines = (
        " ".join(word for word in line.split(" ") if not holder_of(word, keys))
        for line in words.split("\n")
    )
    return "\n".join(lines)

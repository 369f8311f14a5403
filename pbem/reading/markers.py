"""The comments that begin and end a form, by which a file that was cut short is known,
and the one that says which report it came with.
"""

import re

from pbem.reading.problems import Misread

BEGIN, END = "# ---- pbem orders begin ----", "# ---- pbem orders end ----"
_MARKER = re.compile(r"(?:[^#]*+#)?\W*+pbem orders (begin|end)\W*+", re.IGNORECASE)


def form_lines(text: str) -> range:
    """The lines from the first marker to the last; none if the text is not a form."""
    if "pbem" not in text.lower():
        return range(0)
    lines = (" ".join(line.split()) for line in text.split("\n"))
    marks = {
        n: found[1].lower() for n, line in enumerate(lines, 1) if (found := _MARKER.fullmatch(line))
    }
    if "begin" not in marks.values():
        return range(0)
    if marks[max(marks)] != "end":
        raise Misread("form-cut-short")
    return range(min(marks), max(marks) + 1)


def stamp(link: int) -> str:
    """Names the report that orders are written for, which a rollback may withdraw."""
    return f"## pbem report {link}"


def stamp_in(text: str) -> int | None:
    found = re.search(r"#\s*pbem report (\d{1,6})\b", text)
    return int(found[1]) if found else None

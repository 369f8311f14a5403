"""The comments that begin and end a form, by which a file that was cut short is known."""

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

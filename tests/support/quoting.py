"""Quotes a mail as some program, in some language, might."""

import textwrap

_WORDS = ["Fra", "Sendt", "Do", "To", "From", "Emne", "寄件者", "Oggetto", "Xyzzy", "Кому", "Name"]
_VALUES = ["War Office", "Ann <ann@example.org>", "4. januar 2027 09:10", "Re: [war] hello", "Ann"]
_LINES = [
    "-----Original Message-----",
    "Ann wrote:",
    "_" * 32,
    "Le lundi, Ann a écrit :",
    "原始郵件",
]
_MARKS = ["", "", "> ", ">", ">> ", "| ", "    ", "\t", "AB> ", "> > > > "]


def header_lines(chance):
    def header():
        colon = chance.choice([": ", ":", " : ", "： "])
        line = chance.choice(_WORDS) + colon + chance.choice(_VALUES)
        return chance.choice([line, line, f"| {line} |", f"*{line}*", chance.choice(_LINES)])

    return [header() for _ in range(chance.randint(1, 5))]


def wrapped(lines, width):
    parts = (textwrap.wrap(line, width, break_on_hyphens=False) or [""] for line in lines)
    return [part for wraps in parts for part in wraps]


def quotation(text, chance):
    """Wrapped before the marks go on, or after, which leaves the ends of lines with none."""
    lines, mark, width = text.splitlines(), chance.choice(_MARKS), chance.choice([40, 72, 76, 999])
    if chance.random() < 0.7 or not mark.strip():
        lines = [mark + line for line in wrapped(lines, width)]
    else:
        lines = wrapped([mark + line for line in lines], width)
    if chance.random() < 0.2:
        lines = [part for line in lines for part in (line, "")]
    return "\n".join([*header_lines(chance), *[""] * chance.randint(0, 1), *lines]) + "\n"

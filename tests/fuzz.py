"""Mangles order files at random, and checks each: `python -m tests.fuzz 100000`.

It fails on any exception but a refusal, and on a file that takes so long as to seem a hang.
"""

import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from pbem.engine.views import view_of
from pbem.forecast.checking import check_orders
from pbem.reading.writing import toml_text
from pbem.reports.rendering import order_form
from pbem.rules.chance import Stream, derive
from tests.support.whole_games import whole_game

HANG = 10  # seconds
PIECES = [
    *"\"'[]{}=,.#\n\\>: \t\r\0-_019",
    *"\u201c\u201d\u2019\u00a0\u200b\ufeff\uff1d\u2028\u0663\u00b2\u00df",
    *['"""', "'" * 3, "[[", "]]", "{}", "[]", '""', "```", "-- ", "\\u0000", "\\ud800", "a.b"],
    *["true", "inf", "nan", "1979-05-27", "07:32:00", "0x1f", "1e400", "-1", "all"],
    *[
        "[march]",
        "[[standing]]",
        "\ncard = 3\n",
        "\n# pbem orders begin\n",
        "\n# pbem orders end\n",
    ],
]


@cache
def samples():
    found = []
    for season in whole_game(3, "fuzz"):
        if "ann" in season.tables:
            view = view_of(season.before, "ann")
            form = re.sub(r"(?m)^# (?!----)", "", order_form(view))
            found += [(form, view), (toml_text(season.tables["ann"]), view)]
    return found


def mangled(text, chance):
    for _ in range(1 + chance.below(4)):
        at, piece = chance.below(len(text) + 1), chance.pick(PIECES)
        start = chance.below(len(text) + 1)
        value = re.compile(r"= [^\n]*").search(text, at)
        text = chance.pick(
            [
                text[:at] + piece + text[at:],
                text[:at] + piece + text[at + 1 :],
                text[:at] + text[at + chance.below(30) :],
                text[:at] + text[start : start + chance.below(120)] + text[at:],
                text[:at]
                + piece * (90_000 // len(piece.encode()) if not chance.below(50) else 3)
                + text[at:],
                text[: value.start()] + f"= {piece}" + text[value.end() :] if value else text,
            ]
        )
    raw = text.encode(chance.pick(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    return raw if chance.below(20) else raw[: chance.below(len(raw) + 1)]


def read_mangled(number):
    chance = Stream(derive(b"fuzz", number))
    text, view = chance.pick(samples())
    raw, began = mangled(text, chance), time.process_time()
    try:
        verdict = check_orders(raw, "ann.toml", view)
    except Exception as error:
        raise RuntimeError(f"file {number} failed") from error
    return "refused" if verdict.errors else "read", time.process_time() - began, number


def main(files):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(read_mangled, range(files), chunksize=200))
    _, seconds, number = max(results, key=lambda result: result[1])
    print(
        dict(Counter(result[0] for result in results)), f"slowest: file {number}, {seconds:.2f} s"
    )
    if seconds > HANG:
        sys.exit("That is a hang.")


if __name__ == "__main__":
    main(int(sys.argv[1]))

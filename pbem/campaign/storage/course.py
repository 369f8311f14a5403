"""All that a season has been given so far. `course.json` keeps it while a question is open."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem import formats
from pbem.orders.model import Orders
from pbem.reading.document import Document
from pbem.reading.tables import convert, plain
from pbem.rules.position import Position

COURSE = "course.json"
SEATS = "seats.json"
"""In a turn that stopped, since a seat may have changed hands while it did."""


class Course(NamedTuple):
    sent: Mapping[str, Orders]
    """The people's first orders."""
    scripts: Mapping[str, str]
    """The bots' files."""
    absent: list[str]
    leaving: list[str]
    answers: Mapping[int, Mapping[str, Orders]] = {}
    """By question and player."""
    closed: int = 0
    """The last question that has been put."""
    back: Sequence[str] = ()
    """The seats that have changed hands since it began."""
    bot_answers: Mapping[str, str] = {}
    """The strategists' files, by `answer_name`."""


def answer_name(player: str, question: int) -> str:
    """Stands for the player's name, in those of the files of an answer."""
    return f"question-{question}/{player}"


def seats_text(course: Course) -> str:
    table = {"absent": course.absent, "leaving": course.leaving}
    return json.dumps(formats.COURSE.stamped(table), ensure_ascii=False) + "\n"


def with_seats(course: Course, raw: bytes, path: str) -> Course:
    with formats.COURSE.parsed(raw, path) as stored:
        absent, leaving = ([*map(str, stored[key])] for key in ("absent", "leaving"))
        return course._replace(absent=absent, leaving=leaving)


def course_text(course: Course) -> str:
    return json.dumps(formats.COURSE.stamped(plain(course._asdict()))) + "\n"


def parse_course(raw: bytes, path: str, position: Position) -> Course:
    def orders(tables: Mapping[str, Any]) -> dict[str, Orders]:
        locate = Document(path, {}).locate
        return {name: convert(Orders, tables[name], locate, position.lexicon) for name in tables}

    with formats.COURSE.parsed(raw, path) as stored:
        answers = {int(number): orders(given) for number, given in stored["answers"].items()}
        return Course(**stored)._replace(sent=orders(stored["sent"]), answers=answers)

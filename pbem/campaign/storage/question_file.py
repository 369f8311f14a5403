"""`question.json`: what a season has stopped to ask, and the position as it then stood."""

import json
from contextlib import suppress

from pbem import formats
from pbem.campaign.storage.save import Ledger, Save, Stop, position_table
from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.reading.problems import Refusal
from pbem.reading.tables import convert, plain
from pbem.rules.events import Event
from pbem.rules.loading import read_position
from pbem.rules.position import Position
from pbem.rules.questions import Question

QUESTION = "question.json"


def question_text(position: Position, stop: Stop) -> str:
    table = {"question": plain(stop.question), "orders": stop.orders}
    return json.dumps(formats.COURSE.stamped(table | {"position": position_table(position)})) + "\n"


def parse_question(raw: bytes, path: str, pack: Pack, ledger: Ledger, events: list[Event]) -> Save:
    """The rules' invariants hold only between seasons, so they are not checked."""
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        stored = formats.COURSE.read(dict(json.loads(raw)), path)
        document = Document(path, stored["position"])
        position = read_position(Position, document, pack)
        question = convert(Question, stored["question"], document.locate, position.lexicon)
        return Save(position, ledger, Stop(question, dict(stored["orders"]), events))
    raise Refusal.because("This file is damaged.", "", path)

"""`question.json`: what a season has stopped to ask, and the position as it then stood."""

import json

from pbem import formats
from pbem.campaign.storage.save import Ledger, Save, Stop, position_table
from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.reading.fields import Many
from pbem.reading.tables import convert, plain
from pbem.rules.events import Event
from pbem.rules.loading import read_position
from pbem.rules.position import Position
from pbem.rules.questions import Question
from pbem.rules.setup_choices import Choice

QUESTION = "question.json"


def question_text(save: Save) -> str:
    """In the set-up there is no save as yet, so this has the seed and the keys too."""
    stop = save.stop
    assert stop
    table = {"question": plain(stop.question), "orders": stop.orders}
    table["position"] = position_table(save.position)
    if stop.question.step:
        table |= {"offers": plain(list(stop.offers)), "campaign": plain(save.ledger)}
    return json.dumps(formats.COURSE.stamped(table)) + "\n"


def parse_question(
    raw: bytes, path: str, pack: Pack, ledger: Ledger | None, events: list[Event]
) -> Save:
    """The rules' invariants hold only between seasons, so they are not checked."""
    with formats.COURSE.parsed(raw, path) as stored:
        document = Document(path, stored["position"])
        position = read_position(Position, document, pack)
        question = convert(Question, stored["question"], document.locate, position.lexicon)
        offers = convert(Many[Choice], stored.get("offers", []), document.locate, position.lexicon)
        ledger = ledger or convert(Ledger, stored["campaign"], document.locate, {})
        return Save(position, ledger, Stop(question, dict(stored["orders"]), events, offers))

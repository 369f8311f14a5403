"""A whole reply to a question that is only an offer's number, or "no change"."""

import re
import unicodedata

from pbem.orders.replies.reply import Reply, slip_answered
from pbem.orders.writing import Table, order_file
from pbem.reading.fields import translated
from pbem.reading.problems import problem
from pbem.reading.spelling import meanings
from pbem.view.view import View

_KEEPING = ("no change", "no changes", "keep", "keep my orders")
_NUMBERED = re.compile(r"([^\W\d]*)[\s:#]*([0-9]{1,2})")
_PHONES_SIGNATURE = re.compile(
    r"\n\s*(?:Sent from my (?:iPhone|iPad)|從我的 ?(?:iPhone|iPad) ?傳送)$"
)


def short_answer(words: str, mail: str, view: View, has_answered: bool) -> Reply | None:
    """`words` are the writer's own. Only the quoted slip can say which question they answer."""
    slip = slip_answered(mail, 0, view.key)
    if not (view.question and view.owes_orders and slip and slip.question):
        return None
    said = _PHONES_SIGNATURE.sub("", unicodedata.normalize("NFKC", words)).strip().rstrip(".!。")
    tables: Table = {}
    if view.setup_step:
        found = _NUMBERED.fullmatch(said)
        if not found or (found[1] and not _is_one_of(found[1], ("choice",), view)):
            return None
        tables["setup"] = {"choice": int(found[2])}
        note = problem("read-as-choice", text=said, number=int(found[2]))
    elif _is_one_of(said, _KEEPING, view) and not has_answered:  # or it might mean that answer
        note = problem("read-as-no-change", text=said)
    else:
        return None
    file = order_file({"turn": slip.turn, "question": slip.question} | tables)
    return Reply(file.encode(), notes=[note], written_for=slip.stamp)


def _is_one_of(typed: str, words: tuple[str, ...], view: View) -> bool:
    return bool(meanings(translated(typed, words, view.lexicon), words, plurals=False))

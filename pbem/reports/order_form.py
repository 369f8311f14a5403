"""What the order form's template is given, and how its notes become comments."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from pbem.orders.revising import offered_for_change
from pbem.orders.writing import order_file
from pbem.reading.problems import printable
from pbem.reports.at_issue import preferences_at_issue
from pbem.reports.examples import Examples
from pbem.text import form, questions, setup
from pbem.text.order_words import in_own_words
from pbem.text.voice import Voice
from pbem.text.widths import breadth, wrapped
from pbem.text.words import turn_name
from pbem.view.planning import as_planned
from pbem.view.view import View

_WIDTH = 70
"""Mail programs break longer lines."""


def form_parts(view: View) -> dict[str, Any]:
    given = offered_for_change(view) if view.question else {}
    return {
        "view": (planned := as_planned(view)),
        "examples": Examples(planned),
        "given": given,
        "as_given": order_file(in_own_words(view, given)),
        "preferences": in_own_words(view, _preferences(view)),
        "own": partial(in_own_words, view),
        "asks": questions,
        "question": questions.put(view.question, Voice(view)) if view.question else "",
        "season": turn_name(view.next_turn),
        "says": form,
        "note": _note,
        "noted": _noted,
    }


def setup_form_parts(view: View) -> dict[str, Any]:
    assert view.question
    return {
        "view": view,
        "question": setup.put(view.question),
        "offers": [setup.chosen(view, offer) for offer in view.offers],
        "tiles": setup.tiles_held(view),
        "laying": in_own_words(view, view.orders["setup"]) if view.offers[0].lay else {},
        "own": partial(in_own_words, view),
        "season": setup.TITLE(),
        "says": form,
        "note": _note,
        "noted": _noted,
    }


def _preferences(view: View) -> dict[str, list[str]]:
    if not view.question or view.question.is_about_the_card:
        return {}
    at_issue = preferences_at_issue(view, view.question)
    return {key: options[:1] for key, options in at_issue.items() if options}


@lru_cache(maxsize=256)
def _note(*texts: str) -> str:
    """Each text starts a line, and every line of it is a comment."""
    lines = [printable(line) for text in texts for line in text.splitlines()]
    return "\n".join(part for line in lines for part in wrapped(line, _WIDTH, "## "))


def _noted(text: str, caller: Callable[[], str]) -> str:
    """The line in a template's `call` block, with its note beside it if that fits, or above."""
    line, note = caller(), _note(text)
    beside = f"{line}  {note}"
    return f"{beside}\n" if breadth(beside) <= _WIDTH and "\n" not in note else f"{note}\n{line}\n"

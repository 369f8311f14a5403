"""What is said to the whole group, in its channel or on its forum."""

from collections.abc import Sequence

from pbem.text import page, questions
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import paragraph, series
from pbem.text.voice import Voice
from pbem.view.view import View

CORRECTION = Phrase("{game}: a change to the game")
ANNOUNCEMENT = Phrase("{game}: an announcement from the moderator")
NEXT_TURN = Phrase("{game}: orders for turn {turn}")
QUESTION = Phrase("{game}: a question")
NEW_DEADLINE = Phrase("{game}: a new deadline for turn {turn}")
REMINDER = Phrase("{game}: a reminder for turn {turn}")
PAUSED = Phrase("{game} is paused")
WHILE_PAUSED = Phrase("You can still send orders, but no season is run.")
OVERDUE = Phrase("The deadline has passed, and the season has not been run.")
FOLLOW = Phrase("Anyone may follow the game here:")
CUT = Phrase("------ Cut here. Message {number} of {count} follows. ------")


def awaited(players: Sequence[str]) -> str:
    if not players:
        return say("No orders are awaited.")
    return say("Orders are awaited from {players}.", players=series(players))


def call_for_orders(view: View, players: Sequence[str]) -> str:
    stopped = questions.told(view.question, Voice(view)) if view.question else ""
    return paragraph(stopped, page.next_orders(view), awaited(players))

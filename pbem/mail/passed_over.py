"""Tells the moderator of each mail that was not used and got no answer."""

import re

from pbem.campaign.storage.record import sha256
from pbem.mail import outbox
from pbem.mail.composing import note_mail
from pbem.mail.open_game import OpenGame
from pbem.mail.sources import Arrival
from pbem.reading.problems import printable
from pbem.text.letters import Note
from pbem.view.view import MODERATOR

_MOST_REMEMBERED = 10_000
_MOST_IN_A_MAIL = 200


def pass_over(game: OpenGame, arrival: Arrival, why: str) -> None:
    """It is noted at once and mailed by `tell_moderator`, so that a flood makes few mails."""
    state, name = game.state, _name(arrival)
    # The second is how the first release knew a mail.
    if {name, sha256(arrival.raw)[:12]}.isdisjoint(state.passed_over):
        told = printable(f"Passed over {arrival.label[:200]}: {why}.")
        state.passed_over = [*state.passed_over, name][-_MOST_REMEMBERED:]
        state.untold.append(told)
        game.news.done.append(told)
        game.remember()
        if len(state.untold) >= _MOST_IN_A_MAIL:
            tell_moderator(game)


def tell_moderator(game: OpenGame) -> None:
    if (lines := game.state.untold) and game.settings.mail.moderator:
        subject = "A mail was passed over" if len(lines) == 1 else "Some mail was passed over"
        name = f"passed-over-{game.state.passed_over[-1]}"
        note = Note(subject, "\n\n".join(lines))
        outbox.post(game, name, MODERATOR, note_mail(game, MODERATOR, note))
    game.state.untold = []
    game.remember()


def _name(arrival: Arrival) -> str:
    """The same after a mail program has added its flags to the headers."""
    found = re.search(rb"(?im)^message-id:\s*(\S+)", arrival.raw[:100_000])
    return sha256(found[1] if found else arrival.raw)[:12]

"""Mails a finished game's records. Each goes by itself, so none can hold back the last report."""

from datetime import timedelta
from functools import cache, partial

from pbem.campaign import clock
from pbem.campaign.ending import RECORDS, record_for
from pbem.campaign.tick.locked_game import troubles_in
from pbem.mail import outbox
from pbem.mail.composing import note_mail
from pbem.mail.open_game import OpenGame
from pbem.text.invitation import EXPORT, record_note
from pbem.text.letters import Note
from pbem.view.view import MODERATOR, PUBLIC

MOST_ATTACHED = 7_000_000
"""Encoding makes this 9.6 MB, and Postfix takes 10.24 MB unless it is told otherwise."""
_STALE = timedelta(days=14)
"""A game that ended before this was written has nothing in `said`, and must not start mailing."""
_SAID = "records"


def queue_records(game: OpenGame) -> None:
    """Once, after the last report."""
    is_fresh = clock.now().timestamp() - game.state.opened < _STALE.total_seconds()
    if game.save.position.winner and is_fresh and _SAID not in game.state.said:
        post_records(game, f"report-{game.latest.turn:02}", [*game.save.readers, PUBLIC])
        game.state.said.append(_SAID)
        game.remember()


def post_records(game: OpenGame, report: str, viewers: list[str]) -> None:
    """Named after the report, they follow it out of the outbox, and a rollback drops them too."""
    readers = [(name, name) for name in viewers if name != PUBLIC and game.takes_mail(name)]
    if PUBLIC in viewers:
        readers += [(address, PUBLIC) for address in game.settings.mail.spectators if address]
    made = cache(partial(record_for, game.folder))
    for name in RECORDS if game.save.position.winner else ():
        label = f"{report}_{name.removesuffix('.zip')}"
        try:
            for reader, viewer in readers:
                raw = made(name, PUBLIC if name == EXPORT else viewer)
                fits = len(raw) <= MOST_ATTACHED
                with game.spoken_to(viewer):
                    note = record_note(name, fits, has_page=bool(game.link_of(viewer)))
                message = note_mail(game, viewer, note, {name: raw} if fits else {})
                outbox.post(game, label, reader, message)
                if not fits:
                    game.news.done.append(f"{name} is too large to mail to {reader}.")
        except Exception as failure:
            _tell_of_failure(game, name, failure)


def _tell_of_failure(game: OpenGame, name: str, failure: Exception) -> None:
    causes = " ".join(troubles_in(failure, game.folder.path))
    told = f"{name} could not be sent. {causes} Then: pbem mail send GAME --again all"
    game.news.troubles.append(told)
    if game.takes_mail(MODERATOR):
        note = Note(f"{name} could not be sent", told)
        outbox.post(game, f"no-{name}", MODERATOR, note_mail(game, MODERATOR, note))

"""What a link shows. Each page is drawn from that viewer's view, by today's templates."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.absence.misses import is_at_risk
from pbem.campaign.absence.spells import away_now
from pbem.campaign.briefings import brief
from pbem.campaign.bulletins import issued
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.held import held_for
from pbem.campaign.issued import issued_page
from pbem.campaign.publishing import audit_of
from pbem.campaign.showing import history_site
from pbem.campaign.storage.disk import Files
from pbem.campaign.storage.folder import addressed_view
from pbem.campaign.storage.link_file import passes_in
from pbem.campaign.talk.postbag import letters_for
from pbem.campaign.tick.waits import wait_of
from pbem.orders.talk import may_write_to
from pbem.reading.decoding import decode
from pbem.reports.served import (
    DESK,
    LETTERS,
    Desk,
    Post,
    desk_html,
    letters_html,
    report_around_desk,
)
from pbem.rules.events import EVERYONE
from pbem.view.view import MODERATOR, PUBLIC
from pbem.view.wait import Wait
from pbem.web.advising import is_advised
from pbem.web.visits import DeadLink, Present, Visit

_PAGES_KEPT = 64
MOST_GAMES_KEPT = _PAGES_KEPT // 5
"""With four players and the spectators. More games than this push out each other's pages."""


def report_page(visit: Visit) -> bytes:
    desk, post = _desk(visit), _post(visit)
    page = _report(visit.game, visit.viewer, desk.deadline)
    page = page.replace(DESK, desk_html(desk, post).encode())
    return page.replace(LETTERS, letters_html(post).encode())


def draw_ahead(game: Path) -> None:
    """Has each player's page ready before they come for it."""
    with suppress(Exception):  # the visit will meet the same fault, and tell of it
        for ticket in passes_in(game):
            if ticket.viewer != PUBLIC:
                with suppress(DeadLink), (visit := Visit.to(game, ticket)).in_their_language():
                    _report(visit.game, visit.viewer, _deadline(visit.game))


def desk_part(visit: Visit) -> str:
    return desk_html(_desk(visit), _post(visit))


def letters_part(visit: Visit) -> str:
    return letters_html(_post(visit))


def history_pages(visit: Visit) -> Files:
    return _history(visit.game, visit.viewer, _post(visit).size)


@lru_cache(maxsize=4)
def _history(game: Present, viewer: str, _letters: int) -> Files:
    return history_site(game.folder, viewer, reveal=bool(game.save.position.winner), home="../")


def _post(visit: Visit) -> Post:
    viewer, save, settings = visit.viewer, visit.game.save, visit.game.settings
    others = [name for name in save.readers if name != viewer]
    readers = [*others, *([EVERYONE] if others else [])]
    if others or settings.mail.moderator:  # or else the one player is the moderator
        readers.append(MODERATOR)
    readers = [name for name in readers if viewer != PUBLIC and may_write_to(name, settings.talk)]
    letters = letters_for(visit.path, viewer, save)
    return Post(viewer, letters, readers, save.position.next_turn, save.ledger.names)


def _desk(visit: Visit) -> Desk:
    game, inbox = visit.game, visit.inbox()
    position, sent = game.save.position, visit.in_force(inbox)
    folder, save, deadline = game.folder, game.save, deadline_of(game.folder, game.settings)
    held = held_for(folder, save, visit.viewer)
    return Desk(
        viewer=visit.viewer,
        report=f"{game.link.head}-{game.entry.question}",
        question=game.entry.question,
        is_setup=game.entry.is_in_setup,
        turn=0 if position.winner else position.next_turn,
        deadline=_deadline(game),
        people=inbox.awaited,
        missing=inbox.missing,
        orders=sent.orders if sent else None,
        typed=decode(sent.as_read)[0] if sent else "",
        has_bad_file=bool(inbox.sent_by(visit.viewer)) and not sent,
        wait=Wait("game-over")
        if position.winner
        else wait_of(folder, inbox, deadline, clock.now()),
        away=away_now(folder.path, save),
        names=save.ledger.names,
        held=decode(held.raw)[0] if held else "",
        is_at_risk=not (sent or save.stop)
        and is_at_risk(folder, save, game.settings, visit.viewer),
        has_adviser=is_advised(visit),
    )


def _deadline(game: Present) -> str:
    if game.save.position.winner:
        return ""
    return deadline_of(game.folder, game.settings).in_words(game.settings)


@lru_cache(maxsize=_PAGES_KEPT)
def _report(game: Present, viewer: str, deadline: str) -> bytes:
    view = addressed_view(game.save, game.settings, viewer, game.folder.events(game.entry))
    view.opening, view.deadline = game.entry.is_opening, deadline
    view.audit = audit_of(game.link, game.save.ledger.seed if view.winner else "")
    view.bulletins = issued(game.entry, viewer, "welcome", "sent-ahead", "old-orders")
    brief(game.folder, game.entry, view)
    return report_around_desk(view, issued_page(game.folder, game.entry, view)).encode()

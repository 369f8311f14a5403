"""What a link shows. Each page is drawn from that viewer's view, by today's templates."""

from functools import lru_cache

from pbem.campaign.briefings import brief
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.publishing import audit_of
from pbem.campaign.showing import history_site
from pbem.campaign.storage.disk import Files
from pbem.campaign.storage.folder import addressed_view
from pbem.reading.decoding import decode
from pbem.reports.served import DESK, Desk, desk_html, report_around_desk
from pbem.web.visits import Present, Visit


def report_page(visit: Visit) -> bytes:
    desk = _desk(visit)
    return _report(visit.game, visit.viewer, desk.deadline).replace(DESK, desk_html(desk).encode())


def desk_part(visit: Visit) -> str:
    return desk_html(_desk(visit))


@lru_cache(maxsize=4)
def history_pages(game: Present, viewer: str) -> Files:
    return history_site(game.folder, viewer)


def _desk(visit: Visit) -> Desk:
    game, inbox = visit.game, visit.inbox()
    position, sent = game.save.position, visit.in_force(inbox)
    deadline = deadline_of(game.folder, game.settings).in_words(game.settings)
    return Desk(
        viewer=visit.viewer,
        report=game.link.head,
        turn=0 if position.winner else position.next_turn,
        deadline="" if position.winner else deadline,
        people=inbox.awaited,
        missing=[name for name in inbox.awaited if not inbox.orders(name)],
        orders=sent.orders if sent else None,
        typed=decode(sent.as_read)[0] if sent else "",
        has_bad_file=bool(inbox.sent_by(visit.viewer)) and not sent,
    )


@lru_cache(maxsize=64)
def _report(game: Present, viewer: str, deadline: str) -> bytes:
    """The stored page will not do: it has the order builder of the release that ran its turn."""
    view = addressed_view(game.save, game.settings, viewer, game.folder.events(game.entry))
    view.opening, view.deadline = game.entry.turn == 0, deadline
    view.audit = audit_of(game.link, game.save.ledger.seed if view.winner else "")
    return report_around_desk(brief(game.folder, game.entry, view)).encode()

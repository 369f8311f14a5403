"""Builds the messages. They get their From and To lines in the outbox."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime

from pbem.campaign import clock
from pbem.campaign.briefings import brief
from pbem.campaign.bulletins import issued
from pbem.campaign.publishing import audit_of
from pbem.campaign.showing import stored_view
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.record import sha256
from pbem.mail.headers import HEADERS
from pbem.mail.incoming import Mail
from pbem.mail.open_game import OpenGame
from pbem.mail.outbox import game_mark
from pbem.mail.reissues import is_reissue
from pbem.reading.problems import printable
from pbem.text import invitation, letters
from pbem.text.invitation import Passage
from pbem.text.letters import Note
from pbem.view.view import View

_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none", header_factory=HEADERS)
_MOST_REFERENCES = 10
_TYPES = {
    "html": "text/html",
    "json": "application/json",
    "toml": "text/plain",
    "zip": "application/zip",
}


def view_for(game: OpenGame, viewer: str, entry: Entry | None = None) -> View:
    """With the key, the address and the deadline as they are now."""
    view = stored_view(game.folder, entry or game.latest, viewer)
    view.key, view.deadline = game.save.ledger.keys.get(viewer, ""), ""
    view.send_to, view.talk = game.settings.send_to, game.settings.talk
    view.audit, view.bulletins = audit_of(game.link), issued(entry or game.latest, viewer)
    if entry in (None, game.latest) and not game.deadline.paused:
        view.deadline = game.deadline.in_words(game.settings)
    return view


def thread_id(game: OpenGame) -> str:
    return f"<{game_mark(game)}pbem.invalid>"


def note_mail(
    game: OpenGame,
    reader: str,
    note: Note,
    files: Mapping[str, bytes] = {},
    answering: Mail | None = None,
) -> EmailMessage:
    if link := game.link_of(reader):
        with game.spoken_to(reader):
            way = letters.way_to_page(reader, link)
        note = note._replace(text=f"{note.text.rstrip()}\n\n{way}\n")
    message = _message(game, note, answering)
    _attach(message, files)
    return message


def report_mail(game: OpenGame, entry: Entry, viewer: str) -> EmailMessage:
    from pbem.reports.map.picture import map_png  # most ticks send no report

    view, folder = brief(game.folder, entry, view_for(game, viewer, entry)), entry.reports(viewer)
    png = map_png(view, zoom=1)
    picture = f"{sha256(png)[:20]}@pbem.invalid"
    is_present, link, preface = entry == game.latest, game.link_of(viewer), []
    is_first = view.setup_step and game.state.reported != game.link.number
    if (view.opening or is_first) and is_present and viewer in game.save.people:
        preface = invitation.by_mail(view, game.settings.note, has_page=bool(link))
    text, html = report_bodies(view, picture, is_present, link, preface)
    subject = letters.report_subject(view, is_reissue(game, entry, viewer))
    message = _message(game, Note(subject, text))
    message.add_alternative(html, subtype="html")
    *_, page = message.iter_parts()
    assert isinstance(page, EmailMessage)
    page.add_related(
        png, "image", "png", cid=f"<{picture}>", filename="map.png", disposition="inline"
    )

    files = report_files(game, entry, viewer)
    if pages := sorted(folder.glob("history/*")):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for path in pages:
                archive.writestr(f"history/{path.name}", path.read_bytes())
        files["history.zip"] = packed.getvalue()
    _attach(message, files)
    return message


def report_files(game: OpenGame, entry: Entry, viewer: str) -> dict[str, bytes]:
    """None for a bot's seat, whose last holder may be the reader."""
    paths = [entry.reports(viewer) / name for name in ("report.html", "report.json", "orders.toml")]
    is_unseated = viewer in game.save.ledger.bots
    return {path.name: path.read_bytes() for path in paths if path.exists() and not is_unseated}


def report_bodies(
    view: View, picture: str, is_present: bool, page: str = "", preface: Sequence[Passage] = ()
) -> tuple[str, str]:
    """As text and as HTML. Only the present report invites orders. `page` is the private link."""
    from pbem.forecast.as_they_stand import as_they_stand
    from pbem.forecast.order_links import order_links
    from pbem.forecast.ready_orders import short_example
    from pbem.reports.mail_body import mail_html, mail_text

    due, slip, example, links = "", "", "", []
    if is_present and view.owes_orders:
        due, slip = letters.orders_due(view), letters.reply_slip(view)
        example, links = short_example(view), order_links(view)
    standing = as_they_stand(view) if is_present else None
    parts = [mail_text(view, example, links, page, preface, due, standing), slip]
    text = "\n\n".join(filter(None, parts))
    return text, mail_html(view, picture, slip, example, links, page, preface, standing)


def _message(game: OpenGame, note: Note, answering: Mail | None = None) -> EmailMessage:
    message = EmailMessage(_POLICY)
    # The library would decode "=?...?=" in a game's name, into any letters at all.
    subject = printable(f"[{game.settings.name}] {note.subject}").replace("=?", "= ?")
    message["Subject"] = " ".join(subject.split())
    message["Date"] = format_datetime(clock.now())
    thread = _thread(game, answering)
    # Raw, or the library would encode an id that is too long for a line, as Outlook's are.
    message.set_raw("In-Reply-To", thread[-1])
    message.set_raw("References", "\n ".join(thread))
    message["Auto-Submitted"] = "auto-replied" if answering else "auto-generated"  # RFC 3834
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"  # the same, for Exchange
    message.set_content(note.text, cte="quoted-printable")
    return message


def _thread(game: OpenGame, answering: Mail | None) -> list[str]:
    """The game's own id is always first, since a bounce is known by it."""
    first = thread_id(game)
    later = [*answering.references, answering.message_id] if answering else []
    return [first, *[name for name in later if name not in ("", first)][-_MOST_REFERENCES:]]


def _attach(message: EmailMessage, files: Mapping[str, bytes]) -> None:
    for name, raw in files.items():
        kind, subtype = _TYPES[name.rpartition(".")[2]].split("/")
        charset = {"charset": "utf-8"} if kind == "text" else {}
        message.add_attachment(raw, maintype=kind, subtype=subtype, filename=name, params=charset)

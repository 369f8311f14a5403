"""Puts what is owed in the outbox, and empties the outbox if there is a server."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta
from email.message import EmailMessage

from pbem.campaign import clock
from pbem.campaign.archive import Entry
from pbem.campaign.chronicle import pending
from pbem.campaign.disk import flush_folder
from pbem.campaign.record import sha256
from pbem.mail import outbox
from pbem.mail.composing import note_mail, report_mail, view_for
from pbem.mail.office import Office
from pbem.reading.problems import Refusal, refusing
from pbem.reading.spelling import resolve, series
from pbem.reports import letters
from pbem.reports.letters import Note
from pbem.reports.words import count
from pbem.view.view import MODERATOR, PUBLIC

_DAY = timedelta(days=1).total_seconds()


def queue_reports(office: Office) -> None:
    """Every turn since the last that was sent; the first time, only the present."""
    state, folder = office.state, office.folder
    if state.reported != office.link.number:
        _drop_withdrawn(office)
        for entry in folder.lineage if state.reported >= 0 else [office.present]:
            if entry == office.present or folder.is_whole(entry):
                _queue_entry(office, entry)
        state.reported, state.opened = office.link.number, int(clock.now().timestamp())
        state.said = [f"deadline-{office.deadline.moves}-{name}" for name in office.save.people]
        state.said *= not office.deadline.paused
        office.remember()
    if office.deadline.moves or office.deadline.paused:
        _announce_deadline(office)


def _announce_deadline(office: Office) -> None:
    """Once to each player, in place of any earlier word of it that has not gone."""
    latest = f"deadline-{office.deadline.moves}"
    for name in office.save.people:
        if _is_said(office, latest, name):
            continue
        note = letters.new_deadline(view_for(office, name), office.deadline.paused)
        say_once(office, latest, name, note)
        for mail in outbox.owed(office):
            if mail.reader == name and re.match(rf"\d+-(?!{latest}-)deadline-", mail.path.name):
                mail.path.unlink()


def _drop_withdrawn(office: Office) -> None:
    """A report of a turn that is to be played again would show its future."""
    folder = office.folder
    for entry in filter(folder.is_whole, folder.corrections):
        if entry.kind == "rollback" and folder.record(entry).link.number > office.state.reported:
            for path in sorted(office.outbox.glob("*.eml")):
                turn = re.match(r"\d+-report-(\d+)", path.name)
                if turn and int(turn[1]) > entry.turn:
                    path.unlink()
                    office.news.done.append(f"Dropped {path.name}, whose turn was withdrawn.")


def _queue_entry(office: Office, entry: Entry) -> None:
    if entry != office.present and office.folder.record(entry).link.number <= office.state.reported:
        return
    for event in pending(office.folder.events(entry))[-1:]:
        if event["kind"] == "seat-changed" and event["player"] in office.save.ledger.bots:
            note = letters.unseated(event["player"], event["reason"])
            outbox.post(office, "unseated", event["player"], note_mail(office, note))
    # Of a turn and its corrections, only the last is sent; but a newcomer's has their history.
    newcomers = [name for name in office.save.readers if (entry.reports(name) / "history").is_dir()]
    is_last = entry == office.folder.at(entry.turn)
    name = f"report-{entry.turn:02}" if is_last else f"history-{entry.path.name.partition('-')[0]}"
    _post_reports(office, entry, name, [*office.save.readers, PUBLIC] if is_last else newcomers)


def resend(office: Office, typed: Sequence[str], turn: int | None) -> None:
    everyone = [*office.save.readers, PUBLIC]
    with refusing():
        named = [resolve(name, [*everyone, "all"], "reader", plurals=False) for name in typed]
    entry = office.folder.at(turn)
    # With a new Message-ID, or a mail service would drop it as a duplicate.
    name = f"report-{entry.turn:02}-again-{secrets.token_hex(3)}"
    _post_reports(office, entry, name, everyone if "all" in named else named)


def _post_reports(office: Office, entry: Entry, name: str, viewers: Sequence[str]) -> None:
    for viewer in viewers:
        readers = (
            list(filter(None, office.settings.mail.spectators)) if viewer == PUBLIC else [viewer]
        )
        message = report_mail(office, entry, viewer) if readers else EmailMessage()
        for reader in readers:
            del message["Message-ID"]
            outbox.post(office, name, reader, message)


def _is_said(office: Office, name: str, reader: str) -> bool:
    return f"{name}-{reader}" in office.state.said


def say_once(office: Office, name: str, reader: str, note: Note) -> bool:
    """Whether it is new for this link."""
    if _is_said(office, name, reader):
        return False
    if reader != MODERATOR or office.settings.mail.moderator:
        outbox.post(office, name, reader, note_mail(office, note))
    office.state.said.append(f"{name}-{reader}")
    office.remember()
    return True


def deliver(office: Office, retry_refused: bool) -> None:
    """A file goes once the server has taken it, so a failure can repeat a mail, not lose one."""
    waiting, news, server = outbox.owed(office), office.news, office.settings.mail.smtp
    now = int(clock.now().timestamp())
    retry_refused |= now - office.state.refused_at >= _DAY  # a daily quota is a 5xx too
    refused = office.state.refused = {
        mail.path.name: mail.address
        for mail in waiting
        if office.state.refused.get(mail.path.name) == mail.address and not retry_refused
    }
    if sharing := outbox.sharing(office):
        news.troubles.append(
            f"{series(sharing)} have the same address in game.toml, so their mail waits in the "
            "outbox. If they do share it, set `shared_addresses = true` under [mail]."
        )
    if lacking := sorted({mail.reader for mail in waiting if not mail.address} - {*sharing}):
        told = f"game.toml has no address for {series(lacking)}, so their mail waits in the outbox."
        (news.troubles if server else news.done).append(told)
    due = [mail for mail in waiting if mail.address and mail.path.name not in refused]
    if not (server and due):
        return
    from pbem.mail.smtp import courier

    failures, sent = {}, 0
    try:
        with courier(server, office.login) as hand_over:
            for mail in due:
                if failure := hand_over(outbox.sender(office), mail.address, mail.raw):
                    failures[mail] = failure
                else:
                    mail.path.unlink()
                    flush_folder(office.outbox)
                    sent += 1
    except Refusal as failed:
        news.troubles += map(str, failed.problems)
    news.done += [f"Sent {count(sent, 'mail')}."] * bool(sent)
    for mail, (reason, is_for_good) in failures.items():
        way = (
            "Mend the address, or try `pbem mail send`."
            if is_for_good
            else "It will be tried again."
        )
        news.troubles.append(told := f"Mail to {mail.address} was refused: {reason}. {way}")
        if is_for_good:
            refused[mail.path.name], office.state.refused_at = mail.address, now
        if mail.reader != MODERATOR and (is_for_good or now - office.state.opened >= _DAY):
            name = f"refused-{sha256(mail.address)[:8]}"
            say_once(office, name, MODERATOR, Note("A mail was refused", told))

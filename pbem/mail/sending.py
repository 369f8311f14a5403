"""Puts what is owed in the outbox, and empties the outbox if there is a server."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta
from email.message import EmailMessage

from pbem.campaign import clock
from pbem.campaign.absence.spells import all_spells, spells_of
from pbem.campaign.corrections.seat import LEAVER
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.disk import flush_folder
from pbem.campaign.storage.event_file import pending
from pbem.campaign.storage.record import sha256
from pbem.mail import outbox
from pbem.mail.composing import note_mail, report_mail, view_for
from pbem.mail.ending import post_records, queue_records
from pbem.mail.letters_out import queue_letters
from pbem.mail.moderator_notes import resigned_note
from pbem.mail.open_game import OpenGame
from pbem.reading.problems import Refusal, refusing
from pbem.reading.spelling import resolve
from pbem.rules.events import facts
from pbem.rules.events.campaign import Resigned, SeatChanged
from pbem.text import absence, letters
from pbem.text.grammar import series
from pbem.text.languages import spoken
from pbem.text.letters import Note
from pbem.text.problems import worded
from pbem.view.view import MODERATOR, PUBLIC

_DAY = timedelta(days=1).total_seconds()


def queue_reports(game: OpenGame) -> None:
    """Every turn since the last that was sent; the first time, only the present."""
    state = game.state
    if not game.is_announced:
        _drop_withdrawn(game)
        if game.latest.is_in_setup and state.reported != game.link.number:
            _tell_leavers(game, game.latest)
            _post_reports(game, game.latest, "set-up", game.save.readers)
        elif game.latest.is_in_setup:
            _post_reports(game, game.latest, _name_of(game.latest), game.save.awaited)
        else:
            _queue_since(game)
        state.asked = game.latest.question
        state.reported, state.opened = game.link.number, int(clock.now().timestamp())
        state.false_alarms = 0
        told = [] if game.deadline.paused else game.save.people  # a report gives the deadline
        state.said = [f"deadline-{game.deadline.moves}-{name}" for name in told]
        state.unlisted = [name for name in game.save.readers if not game.takes_mail(name)]
        game.remember()
    if listed := list(filter(game.takes_mail, state.unlisted)):
        readers = [name for name in listed if name in game.save.readers]
        _post_reports(game, game.latest, _name_of(game.latest), readers)
        state.unlisted = [name for name in state.unlisted if name not in listed]
        game.remember()
    _announce_absences(game)
    if game.deadline.moves or game.deadline.paused:
        _announce_deadline(game)
    queue_letters(game)
    queue_records(game)


def _queue_since(game: OpenGame) -> None:
    folder = game.folder
    for entry in folder.lineage if game.state.reported >= 0 else [folder.present]:
        if entry == game.latest or folder.is_whole(entry):
            _queue_entry(game, entry)
    if game.latest.question:
        _post_reports(game, game.latest, _name_of(game.latest), game.save.awaited)


def _announce_absences(game: OpenGame) -> None:
    """The note gives the deadline, so no other word of that is needed."""
    state, save, now = game.state, game.save, clock.now()
    last = max((spell.number for spell in all_spells(game.folder.path)), default=0)
    news = {s.player: s for s in spells_of(game.folder.path, save) if s.number > state.absences}
    last_days = {name: s.last_day if s.until > now else None for name, s in news.items()}

    def tell(reader: str, viewer: str) -> None:
        with game.spoken_to(reader):
            told = [absence.away(save.shown(name), day) for name, day in last_days.items()]
            say_once(game, f"away-{last}", reader, letters.absences(view_for(game, viewer), told))

    if news:
        for name in save.people:
            tell(name, name)
        addresses = outbox.addresses(game)
        if addresses.get(MODERATOR) not in map(addresses.get, save.people):  # or they play too
            tell(MODERATOR, PUBLIC)
        moved = [f"deadline-{game.deadline.moves}-{name}" for name in save.people]
        if game.deadline.moves and not game.deadline.paused and not {*moved} <= {*state.said}:
            state.said, state.moved = state.said + moved, int(now.timestamp())
    state.absences = last


def _announce_deadline(game: OpenGame) -> None:
    """Once to each player, in place of any earlier word of it that has not gone."""
    latest = f"deadline-{game.deadline.moves}"
    for name in game.save.awaited:
        if _is_said(game, latest, name):
            continue
        game.state.moved = int(clock.now().timestamp())
        letter = letters.paused if game.deadline.paused else letters.new_deadline
        with game.spoken_to(name):
            say_once(game, latest, name, letter(view_for(game, name)))
        for mail in outbox.owed(game):
            if mail.reader == name and re.match(rf"\d+-(?!{latest}-)deadline-", mail.path.name):
                mail.path.unlink()


def _drop_withdrawn(game: OpenGame) -> None:
    """A report of a turn that is to be played again would show its future."""
    folder = game.folder
    for path in game.outbox.glob("*-report-question-*.eml"):  # it has been closed
        path.unlink()
    for entry in filter(folder.is_whole, folder.corrections):
        if entry.kind == "rollback" and folder.record(entry).link.number > game.state.reported:
            for path in sorted(game.outbox.glob("*.eml")):
                turn = re.match(r"\d+-report-(\d+)", path.name)
                if turn and int(turn[1]) > entry.turn:
                    path.unlink()
                    game.news.done.append(f"Dropped {path.name}, whose turn was withdrawn.")


def _tell_leavers(game: OpenGame, entry: Entry) -> None:
    for change in facts(pending(game.folder.events(entry))[-1:], SeatChanged):
        if change.player in game.save.ledger.bots:
            with game.spoken_to(change.player):
                note = letters.unseated(change)
            outbox.post(game, "notice", change.player, note_mail(game, change.player, note))
        elif (leaver := entry.path / LEAVER).is_file():
            # To an address and not a seat, so that it can have no key or link.
            address, _, language = leaver.read_text("utf-8").partition("\n")
            with spoken(language):
                note = letters.farewell(change)
            name = f"farewell-{entry.path.name.partition('-')[0]}"
            outbox.post(game, name, address, note_mail(game, address, note))


def _queue_entry(game: OpenGame, entry: Entry) -> None:
    if entry != game.latest and game.folder.record(entry).link.number <= game.state.reported:
        return
    _tell_leavers(game, entry)
    for resigned in () if entry.is_correction else facts(game.folder.events(entry), Resigned):
        say_once(game, f"resigned-{resigned.player}", MODERATOR, resigned_note(resigned.player))
    # Of a turn and its corrections, only the last is sent; but a newcomer's has their history.
    newcomers = [name for name in game.save.readers if (entry.reports(name) / "history").is_dir()]
    is_last = entry == game.folder.at(entry.turn)
    name = _name_of(entry) if is_last else f"history-{entry.path.name.partition('-')[0]}"
    _post_reports(game, entry, name, [*game.save.readers, PUBLIC] if is_last else newcomers)


def _name_of(entry: Entry) -> str:
    return f"report-question-{entry.question}" if entry.question else f"report-{entry.turn:02}"


def resend(game: OpenGame, typed: Sequence[str], turn: int | None) -> None:
    everyone = [*game.save.readers, PUBLIC]
    with refusing():
        named = [resolve(name, [*everyone, "all"], "reader", plurals=False) for name in typed]
    entry = game.folder.at(turn)
    # With a new Message-ID, or a mail service would drop it as a duplicate.
    name = f"{_name_of(entry)}-again-{secrets.token_hex(3)}"
    _post_reports(game, entry, name, everyone if "all" in named else named)
    if entry == game.latest:
        post_records(game, name, everyone if "all" in named else named)


def _post_reports(game: OpenGame, entry: Entry, name: str, viewers: Sequence[str]) -> None:
    for viewer in filter(game.takes_mail, viewers):
        readers = (
            list(filter(None, game.settings.mail.spectators)) if viewer == PUBLIC else [viewer]
        )
        with game.spoken_to(viewer):
            message = report_mail(game, entry, viewer) if readers else EmailMessage()
        for reader in readers:
            del message["Message-ID"]
            outbox.post(game, name, reader, message)


def _is_said(game: OpenGame, name: str, reader: str) -> bool:
    return f"{name}-{reader}" in game.state.said


def say_once(game: OpenGame, name: str, reader: str, note: Note) -> bool:
    """Whether it is new for this link."""
    if _is_said(game, name, reader):
        return False
    if game.takes_mail(reader):
        outbox.post(game, name, reader, note_mail(game, reader, note))
    game.state.said.append(f"{name}-{reader}")
    game.remember()
    return True


def deliver(game: OpenGame, retry_refused: bool) -> None:
    """A file goes once the server has taken it, so a failure can repeat a mail, not lose one."""
    waiting, news, server = outbox.owed(game), game.news, game.settings.mail.smtp
    now = int(clock.now().timestamp())
    retry_refused |= now - game.state.refused_at >= _DAY  # a daily quota is a 5xx too
    refused = game.state.refused = {
        mail.path.name: mail.address
        for mail in waiting
        if game.state.refused.get(mail.path.name) == mail.address and not retry_refused
    }
    if sharing := outbox.sharing(game):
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
        with courier(server, game.login, outbox.sender(game)) as hand_over:
            for mail in due:
                if failure := hand_over(mail.address, mail.raw):
                    failures[mail] = failure
                else:
                    mail.path.unlink()
                    flush_folder(game.outbox)
                    sent += 1
    except Refusal as failed:
        news.troubles += map(worded, failed.problems)
    if sent:
        news.done.append(f"Sent {sent} {'mail' if sent == 1 else 'mails'}.")
    for mail, (reason, is_for_good) in failures.items():
        way = (
            "Mend the address, or try `pbem mail send`."
            if is_for_good
            else "It will be tried again."
        )
        news.troubles.append(told := f"Mail to {mail.address} was refused: {reason}. {way}")
        if is_for_good:
            refused[mail.path.name], game.state.refused_at = mail.address, now
        if mail.reader != MODERATOR and (is_for_good or now - game.state.opened >= _DAY):
            name = f"refused-{sha256(mail.address)[:8]}"
            say_once(game, name, MODERATOR, Note("A mail was refused", told))

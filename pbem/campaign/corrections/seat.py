"""Hands a seat to another person or to a bot."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from pbem.campaign.bulletins import issued, welcome
from pbem.campaign.corrections import in_the_setup
from pbem.campaign.corrections.filing import (
    Corrected,
    Filed,
    Request,
    file,
    notice,
    reason_from,
    taking,
)
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.founding import key_from
from pbem.campaign.inbox.held import held_for
from pbem.campaign.inbox.waiting import read_inbox
from pbem.campaign.next_save import Played
from pbem.campaign.publishing import Draft
from pbem.campaign.questions import Season
from pbem.campaign.setting_up import SetUp
from pbem.campaign.settings.game_file import with_contact
from pbem.campaign.showing import history_site, stored_view
from pbem.campaign.storage.answer_file import ANSWERS
from pbem.campaign.storage.disk import Files, write_folder
from pbem.campaign.storage.event_file import announced
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.locking import tidy
from pbem.campaign.storage.replacing import replacing
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.moderating import waiting_questions
from pbem.engine.views import view_of
from pbem.reading.fields import Prose
from pbem.reading.problems import Refusal, refusing
from pbem.reading.spelling import fold, resolve
from pbem.rules.events import EVERYONE, Event
from pbem.rules.events.campaign import SeatChanged
from pbem.view.view import MODERATOR, PUBLIC

LEAVER = "leaver.txt"
"""In the correction's folder: the address and language that the seat had, for a farewell."""
_NAME = Prose(30)


class Lapsing(NamedTuple):
    """What a seat has waiting, which a change of seat sets aside."""

    player: str
    has_orders: bool
    has_held: bool
    has_questions: bool


def lapsing(folder: Folder, typed: str, to_bot: bool) -> Lapsing:
    save = folder.save()
    player = _seat_named(typed, save, to_bot)
    return Lapsing(
        player,
        bool(read_inbox(folder, save, folder.settings(save)).sent_by(player)),
        bool(held_for(folder, save, player)),
        not to_bot and player in (each.sender for each in waiting_questions(folder.path, save)),
    )


def change_seat(
    folder: Folder,
    player: str,
    to_bot: bool,
    email: str | None,
    reason: str,
    missed: int = 0,
    name: str | None = None,
    language: str | None = None,
) -> Filed:
    """The caller holds the lock. So many `missed` turns are a reason in themselves."""
    present = folder.present
    old = folder.save(present)
    require_original(old, folder)
    settings, player = folder.settings(old), _seat_named(player, old, to_bot)
    if not to_bot and email is None and settings.email(player):
        cause = f"game.toml has an address for {player}, and the new key would be sent there."
        raise Refusal.because(cause, "Give the new holder's with --email, even if it is the same.")
    was_at = settings.email(player)
    is_same_person = bool(email) and str(email).strip().casefold() == was_at.casefold()
    if name is None:
        name = old.ledger.names.get(player, "") if is_same_person else ""
    why, name = "" if missed else reason_from(reason), _own_name(name, player, old)
    request = Request(why, player=player, to_bot=to_bot, missed=missed, name=name)
    save, notices = reseated(old, request, key_from(secrets.token_bytes(32)))
    sent = [s.path for s in read_inbox(folder, old, settings).submissions if s.player == player]
    others: dict[str, str | bytes] = {}
    if email is not None and was_at and not is_same_person:
        others[LEAVER] = f"{was_at}\n{settings.language_of(player)}"
    edit = {}
    if email is not None or language is not None:
        edit["game.toml"] = with_contact(folder.path / "game.toml", player, email, language)
    # The edit goes first, so that no crash can leave the new key with the old address, and so that
    # the reports are in the new language.
    with replacing(folder.path, edit, must_stand=lambda: folder.present != present):
        if present.is_in_setup:
            setup = replace(SetUp.resume(folder), ledger=save.ledger)
            reached = in_the_setup.again(folder, setup, notices, sent, others)
            return in_the_setup.put(folder, reached)
        draft = _draft(folder, save, request, notices, others | taking(sent))
        filed = file(folder, draft, request, folder.record(present).link)
    return _with_the_question(folder, filed, player)


def _draft(
    folder: Folder, save: Save, request: Request, notices: list[Event], others: Files
) -> Draft:
    present, player, settings = folder.present, request.player, folder.settings(save)
    events = folder.events(present) + notices
    # These reports may go out in place of the present ones.
    told = {
        reader: issued(present, reader, "welcome", "sent-ahead", "old-orders", "letter")
        for reader in save.people
        if reader != player
    }
    if not request.to_bot:
        view = view_of(save.position, player, events)
        view.game, view.opening = settings.name, present.turn == 0
        view.names, view.language = save.ledger.names, settings.language_of(player)
        earlier = [stored_view(folder, entry, player) for entry in folder.by_turn.values()][:-1]
        with settings.spoken_to(player, view.pack):
            told[player] = [welcome([*earlier, view])]
        pages = history_site(folder, player, last=view)
        others = {**others, **{f"reports/{player}/history/{path}": pages[path] for path in pages}}
    entry = folder.new_correction("seat", present.turn)
    return Draft(entry, save, events, {}, {}, others, bulletins=told)


def _with_the_question(folder: Folder, filed: Filed, player: str) -> Filed:
    """An open one is put again, as it stands, with the new key."""
    if not (asked := folder.question):
        return filed
    season, stopped = Season.resume(folder, filed.save, asked), folder.save(asked)
    assert stopped.stop
    season.hand_over(player)
    events = announced(folder.events(filed.entry)[-1:]) + stopped.stop.events
    played = Played(stopped, events, {ANSWERS: folder.whole(asked, ANSWERS).decode()})
    due = deadline_of(folder, filed.settings).due
    entry, files = season.question_files(played, filed.settings, due)
    write_folder(entry.path, files)
    tidy(folder)
    return filed._replace(entry=entry)


def reseated(old: Save, request: Request, key: str) -> Corrected:
    ledger, player = old.ledger, request.player
    bots = [
        name
        for name in old.position.players
        if (request.to_bot if name == player else name in ledger.bots)
    ]
    missed = {name: turns for name, turns in ledger.missed.items() if name != player}
    names = {seat: name for seat, name in ledger.names.items() if seat != player}
    names |= {player: request.name} if request.name else {}
    ledger = replace(
        ledger, bots=bots, missed=missed, names=names, keys=ledger.keys | {player: key}
    )
    fact = SeatChanged(player, request.to_bot, request.reason, request.missed, request.name)
    return Corrected(Save(old.position, ledger), [notice(fact)])


def _own_name(typed: str, player: str, save: Save) -> str:
    with refusing("--name"):
        name = _NAME.read(typed, {})
    others = [seat for seat in save.position.players if seat != player]
    taken = [*others, *(save.ledger.names.get(seat, seat) for seat in others)]
    if fold(name) in map(fold, [*taken, MODERATOR, PUBLIC, EVERYONE]):
        raise Refusal.because(
            "This name could be taken for another's.", "Add an initial.", "--name"
        )
    return "" if name == player else name


def _seat_named(typed: str, save: Save, to_bot: bool) -> str:
    with refusing():
        player = resolve(typed, save.position.players, "player", plurals=False)
    if save.position.winner or player not in save.position.in_play:
        cause = (
            "The game is over." if save.position.winner else f"{player} is out of the game (G4)."
        )
        raise Refusal.because(cause, "There is no seat to hand over.")
    if to_bot and player in save.ledger.bots:
        raise Refusal.because(f"A bot plays {player} already.", "To seat a person, use --person.")
    return player

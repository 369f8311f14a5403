"""Runs the next season of a game's folder."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pbem.campaign.absence.misses import excuse_name
from pbem.campaign.absence.spells import away_now, spells_of
from pbem.campaign.briefings import Recollection
from pbem.campaign.bulletins import release, with_the_usual
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox import held
from pbem.campaign.inbox.clearing import archiving, waiting_files
from pbem.campaign.inbox.waiting import Inbox, read_inbox
from pbem.campaign.next_save import Played
from pbem.campaign.publishing import Draft, Reached, entry_files
from pbem.campaign.questions import Season
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.disk import Files, write_folder
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import drop_closed_questions, locked
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.carrying import carried
from pbem.campaign.talk.writing import pass_on
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes
from pbem.reading.problems import Refusal, in_english
from pbem.rules.position import Position


class Outcome(NamedTuple):
    entry: Entry
    save: Save
    settings: Settings
    absent: list[str]
    set_aside: list[Path]
    """Files that were not used, and are archived."""
    left: list[Path]
    """Files that are still in the inbox: they came during the run, or are too large."""


def run_season(
    folder: Folder,
    expected: int | None = None,
    allow_missing: bool = False,
    seen: Entry | None = None,
) -> Outcome:
    """`seen` was the latest entry when the command was given."""
    with locked(folder):
        if seen not in (None, folder.latest):
            cause = "Another pbem command has just moved this game on."
            raise Refusal.because(cause, "See where it stands with `pbem status`.", folder.path)
        return run_locked(folder, expected, allow_missing)


def run_locked(folder: Folder, expected: int | None, allow_missing: bool) -> Outcome:
    """To the season's end, or to its next question."""
    asked, before = folder.question, folder.save(folder.present)
    save, settings = folder.save(asked) if asked else before, folder.settings(before)
    _require_due(save.position, expected)
    inbox = read_inbox(folder, save, settings)
    _require_orders(folder, inbox, allow_missing)

    promised = deadline_of(folder, settings).extended_to if settings.deadline else None
    if before.stop:
        from pbem.campaign.setting_up import SetUp

        (setup := SetUp.resume(folder)).answer(before.stop, inbox)
        entry, after, files = setup.published(*setup.play(), settings, promised)
    else:
        entry, after, files = _season_on(folder, before, inbox, settings, promised)
    for name, orders in inbox.in_force.items():
        pass_on(folder.path, save, name, orders)
    with archiving(folder, entry):
        write_folder(entry.path, files)
    with suppress(OSError):  # the next command will see to it
        drop_closed_questions(folder)
    set_aside = [s.path for s in inbox.submissions if not s.orders and len(s.raw) <= MOST_BYTES]
    ahead = [raw for name, raw in files.items() if name.startswith(f"{held.FOLDER}/")]
    left = [path for path in waiting_files(folder) if read_bytes(path, MOST_BYTES) not in ahead]
    absent = [] if asked else [name for name in save.people if name not in inbox.in_force]
    return Outcome(entry, after, settings, absent, set_aside, left)


def _season_on(
    folder: Folder, before: Save, inbox: Inbox, settings: Settings, promised: datetime | None
) -> Reached:
    if asked := folder.question:
        (season := Season.resume(folder, before, asked)).answer(asked.question, inbox)
    else:
        season = Season.begin(folder, before, inbox)
    played = season.play()
    finish = season.question_files if played.save.stop else partial(_turn_files, season)
    entry, files = finish(played, settings, promised)
    return Reached(entry, played.save, files)


def _turn_files(
    season: Season, played: Played, settings: Settings, promised: datetime | None
) -> tuple[Entry, Files]:
    folder, before = season.folder, season.save
    released, away = release(folder, before, played.save, settings), away_now(folder.path, before)
    excuses = {excuse_name(name): b"" for name in season.course.absent if name in away}
    entry, others = (
        folder.new_turn(before.position.next_turn),
        season.others | released.files | excuses,
    )
    draft = Draft(entry, played.save, played.events, played.inputs, season.used, others, promised)
    draft.spells = spells_of(folder.path, played.save)
    draft.bulletins = with_the_usual(folder, played.save, settings, released.told)
    for name in played.save.readers:
        draft.bulletins[name] += carried(folder.path, before, settings, name)
    link = folder.record(folder.present).link
    return entry, entry_files(draft, settings, link, Recollection(folder))


def _require_due(position: Position, expected: int | None) -> None:
    if position.winner:
        cause = f"The game is over: {position.winner} won in turn {position.turn}."
        raise Refusal.because(cause, "Read the last report with `pbem show`.")
    if expected not in (None, position.next_turn):
        cause = f"The next turn is {position.next_turn}, not {expected}."
        raise Refusal.because(cause, "See where the game stands with `pbem status`.")


def _require_orders(folder: Folder, inbox: Inbox, allow_missing: bool) -> None:
    """Two files from one player always stop the run: only the moderator knows which is meant."""
    problems = [conflict for name in inbox.awaited if (conflict := inbox.conflict(name))]
    without = (
        "keep the orders of the silent" if folder.question else "play for those without orders"
    )
    way_out = "" if problems else f"Or run with --allow-missing, to {without}."
    if not allow_missing:
        for name in inbox.awaited:
            if not inbox.sent_by(name):
                fix = f"Put their file in {folder.inbox}, as {name}.toml."
                problems.append(
                    in_english(
                        f"{name} has sent no {'answer' if folder.question else 'orders'}.", fix
                    )
                )
        problems += [problem for sent in inbox.submissions for problem in sent.problems]
    if problems:
        raise Refusal(problems, f"The season was not run, and nothing has changed. {way_out}")

"""The chat's part of a tick. It comes after the rest, and never sends under the game's lock."""

import re
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import discard, drafts_in
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.campaign.tick.home import require_home
from pbem.campaign.tick.idling import Rest, fingerprint, rest_until
from pbem.campaign.tick.locked_game import LockedGame, News, news_of
from pbem.chat.state import STATE, read_state, write_state
from pbem.reading.decoding import decode
from pbem.reading.problems import Misread


def tick(path: Path, wait: float = 0) -> News:
    """It waits so many seconds for the game's lock."""
    with news_of(path) as news, counted_apart():
        if _may_have_chat(path) and not _is_idle(path):
            # A lock of its own, so that two ticks never post the same thing.
            lock = FileLock(path / ".chat.lock", timeout=0, mode=0o600, preserve_lock_file=True)
            with suppress(Timeout), lock:
                _attend(path, news, wait)
    return news


def _may_have_chat(path: Path) -> bool:
    """A glance, since to read the settings is to open the game."""
    with suppress(OSError, Misread):
        return bool(re.search(r"(?im)^[^#=\n]*chat", decode((path / "game.toml").read_bytes())[0]))
    return False


def _is_idle(path: Path) -> bool:
    state = read_state(path)
    return Rest(state.idle, state.wake).holds(path)


def _attend(path: Path, news: News, wait: float) -> None:
    from pbem.chat.backlog import Backlog
    from pbem.chat.delivering import deliver

    state = read_state(path)
    with locked(folder := Folder(path), wait):
        game = LockedGame(folder, news)
        if not (chat := game.settings.chat):
            return
        state.home = require_home(path, state.home, "posts")
        backlog, before = Backlog(game, state), fingerprint(path)
    for draft in drafts_in((path / STATE).parent):
        discard(draft)
    state.idle = ""
    try:
        if deliver(game, chat, backlog, state):
            moments = [at for at in (backlog.reminder, backlog.overdue) if at and at > game.began]
            state.idle, state.wake = rest_until(moments, before)
    finally:
        write_state(path, state)

"""`pbem tick`, with mail as its door to the players."""

from datetime import UTC, datetime
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.absence.misses import is_at_risk
from pbem.campaign.absence.spells import away_now
from pbem.campaign.inbox.held import held_for
from pbem.campaign.tick.deciding import attend
from pbem.campaign.tick.idling import Rest, is_stray
from pbem.campaign.tick.locked_game import News, news_of
from pbem.campaign.tick.pulse import note_tick
from pbem.mail import moderator_notes, outbox
from pbem.mail.composing import view_for
from pbem.mail.fetching import fetch, has_source, take_late_mail
from pbem.mail.open_game import OpenGame, open_game
from pbem.mail.sending import deliver, queue_reports, say_once
from pbem.mail.state import read_state
from pbem.reading.problems import Refusal
from pbem.text import letters
from pbem.text.letters import Note
from pbem.text.problems import worded
from pbem.view.view import MODERATOR


def tick(path: Path, wait: float = 0) -> News:
    """It waits so many seconds for the game's lock."""
    with news_of(path) as news:
        if is_stray(path):
            return news
        note_tick(path)
        state = read_state(path)
        if not Rest(state.idle, state.wake).holds(path):
            with open_game(path, news, wait) as game:
                game.state.idle = ""
                rest = attend(game, MailDoor(game))
                is_owing = game.settings.mail.smtp and any(game.outbox.glob("*.eml"))
                if not (has_source(game) or is_owing or news.troubles):
                    game.state.idle, game.state.wake = rest
    return news


class MailDoor:
    """Mail as a `Door`, which says what each method is for."""

    def __init__(self, game: OpenGame) -> None:
        self.game = game

    def fetch(self) -> bool:
        try:
            if has_source(self.game):
                fetch(self.game)
            else:
                take_late_mail(self.game)
        except Refusal as refused:
            causes = [*map(worded, refused.problems)]
            self.game.news.troubles += causes
            if self.game.is_overdue:
                self.tell_moderator("unread", moderator_notes.unreadable(causes))
            return False
        return True

    def announce(self) -> None:
        queue_reports(self.game)

    def announced_at(self) -> datetime | None:
        state = self.game.state
        if not self.game.is_announced:
            return None
        return datetime.fromtimestamp(max(state.opened, state.moved), UTC)

    def uninformed(self) -> set[str]:
        """Those for whom the server has yet to take a report."""
        waiting = outbox.owed(self.game) if self.game.settings.mail.smtp else []
        return {mail.reader for mail in waiting if "-report-" in mail.path.name}

    def remind(self, player: str) -> bool:
        game = self.game
        has_held = bool(held_for(game.folder, game.save, player))
        is_last = is_at_risk(game.folder, game.save, game.settings, player)
        with game.spoken_to(player):
            note = letters.reminder(view_for(game, player), has_held, is_last)
        return self._warn("reminder", player, note)

    def tell_moderator(self, topic: str, note: Note) -> bool:
        return self._warn(topic, MODERATOR, note)

    def send(self) -> None:
        self._drop_old_reminders()
        deliver(self.game, retry_refused=False)

    def _warn(self, topic: str, reader: str, note: Note) -> bool:
        game = self.game
        if is_new := say_once(game, self._numbered(topic), reader, note):
            game.state.warned = int(clock.now().timestamp())
            game.remember()
        return is_new

    def _numbered(self, topic: str) -> str:
        """A moved deadline, or a false alarm, earns a new warning with a Message-ID of its own."""
        number = self.game.deadline.moves + self.game.state.false_alarms
        return f"{topic}-{number}" if number else topic

    def _drop_old_reminders(self) -> None:
        game = self.game
        if any(game.outbox.glob("*-reminder-*")):
            inbox, latest = game.inbox(), f"{game.link.number:03}-{self._numbered('reminder')}-"
            excused = [*inbox.in_force, *away_now(game.folder.path, game.save)]
            for mail in outbox.owed(game):
                is_wanted = mail.path.name.startswith(latest) and mail.reader not in excused
                if mail.path.name.split("-")[1] == "reminder" and not is_wanted:
                    mail.path.unlink()

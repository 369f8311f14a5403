"""All that a channel should have had by now. It is worked out afresh, so nothing stale is sent."""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import NamedTuple

from pbem.campaign.absence.spells import away_now
from pbem.campaign.briefings import brief
from pbem.campaign.showing import stored_view
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.link_file import tokens_for
from pbem.campaign.talk.postbag import filed_in
from pbem.campaign.tick.locked_game import LockedGame
from pbem.chat.state import State
from pbem.reports.post_markup import Section
from pbem.reports.posts import briefing_post, correction_post
from pbem.rules.events import EVERYONE
from pbem.text import absence, posts
from pbem.text.catalogue import Phrase
from pbem.view.view import MODERATOR, PUBLIC, View

_GRACE = timedelta(minutes=15)
"""A season that has not run this long after its deadline is held up."""


class Post(NamedTuple):
    name: str
    content: Callable[[], list[Section] | bytes]
    """Words, or a PNG. It is made only if it is owed."""
    is_old: bool = False
    """A new channel is spared it."""


class Backlog:
    """It is made under the game's lock, and from then on reads only what never changes."""

    def __init__(self, game: LockedGame, state: State) -> None:
        folder, web, deadline = game.folder, game.settings.web, game.deadline
        self._game, self._view, self._map = game, cache(self._public), cache(self._drawn)
        whole = filter(folder.is_whole, folder.lineage)
        self._entries = {folder.record(entry).link.number: entry for entry in whole}
        self._letters = filed_in(folder.path)
        self._awaited = game.inbox().missing
        self._away = away_now(folder.path, game.save)
        self._link = web.link(tokens_for(folder.path, game.save)[PUBLIC]) if web.url else ""
        due = int(deadline.due.timestamp()) if deadline.due else 0
        asked = f"question-{game.latest.question}-" if game.latest.question else ""
        setup = "set-up-" if game.latest.is_in_setup else ""
        self._calls_now = f"call-{setup}{asked}{game.link.number}-"
        self._call = f"{self._calls_now}{deadline.moves}-{due}"
        state.note_call(self._call)
        self.reminder = self.overdue = None
        if deadline.due and game.settings.deadline and not deadline.paused:
            called = datetime.fromtimestamp(state.called_at, UTC)
            self.reminder = game.settings.deadline.reminder_time(called, deadline.due)
            self.overdue = deadline.due + _GRACE

    def owed(self, had: Collection[str]) -> list[Post]:
        every = [*self._turns(had), *self._announcements(), *self._calls(had)]
        return [post for post in every if post.name not in had]

    def _turns(self, had: Collection[str]) -> Iterator[Post]:
        """Of a turn and its corrections, only the last is posted."""
        latest = {entry.turn: link for link, entry in self._entries.items()}
        told = {e.turn: e for link, e in self._entries.items() if f"turn-{link}" in had}
        passed = max(told, default=-1)
        for turn, link in latest.items():
            entry = self._entries[link]
            if turn >= passed:
                is_old = entry != self._game.latest
                yield Post(f"turn-{link}", partial(self._news, entry, told.get(turn)), is_old)
            if entry == self._game.latest and not (entry.kind == "seat" and self._is_mapped(had)):
                yield Post(f"map-{link}", partial(self._map, entry))

    def _is_mapped(self, had: Collection[str]) -> bool:
        """Whether the channel has the map as it stands. A change of seat leaves it as it was."""
        for link, entry in reversed(self._entries.items()):
            if f"map-{link}" in had or entry.kind != "seat":
                return f"map-{link}" in had
        return False

    def _announcements(self) -> Iterator[Post]:
        with self._game.spoken_to(PUBLIC):
            heading = posts.ANNOUNCEMENT(game=self._game.settings.name)
        for number, letter, *_ in self._letters:
            if (letter.sender, letter.to, letter.kind) == (MODERATOR, (EVERYONE,), "words"):
                words = [Section(heading, letter.text.splitlines(), "quotation")]
                is_old = letter.turn < self._game.save.position.next_turn
                yield Post(f"announcement-{letter.at}-{number}", words.copy, is_old)

    def _calls(self, had: Collection[str]) -> Iterator[Post]:
        game, call = self._game, self._call
        if game.save.position.winner:
            return
        is_moved = any(name.startswith(self._calls_now) for name in had)
        heading = posts.QUESTION if game.latest.question else posts.NEXT_TURN
        heading = posts.NEW_DEADLINE if is_moved else heading
        yield Post(call, partial(self._call_for_orders, heading))
        if not self._awaited:
            return
        if self.overdue and game.began >= self.overdue:
            yield Post(f"overdue-{call}", partial(self._call_for_orders, posts.REMINDER))
        elif self.reminder and game.began >= self.reminder and not game.is_overdue:
            yield Post(f"reminder-{call}", partial(self._call_for_orders, posts.REMINDER))

    def _news(self, entry: Entry, told: Entry | None) -> list[Section]:
        view = self._view(entry)
        post = correction_post(view, self._view(told)) if told else briefing_post(view)
        return post + (self._way_to_page() if view.winner else [])

    def _call_for_orders(self, heading: Phrase) -> list[Section]:
        game, view = self._game, self._view(self._game.latest)
        view.deadline = game.deadline.in_words(game.settings)
        awaited = list(map(game.save.shown, self._awaited))
        if game.deadline.paused:
            heading, lines = posts.PAUSED, [posts.WHILE_PAUSED(), posts.awaited(awaited)]
        elif game.is_overdue:
            lines = [posts.OVERDUE(), posts.awaited(awaited)]
        else:
            lines = [posts.call_for_orders(view, awaited)]
        lines += [absence.away(game.save.shown(name), day) for name, day in self._away.items()]
        return [Section(heading(game=view.game, turn=view.next_turn), lines), *self._way_to_page()]

    def _way_to_page(self) -> list[Section]:
        return [Section(posts.FOLLOW(), [self._link], "link")] if self._link else []

    def _public(self, entry: Entry) -> View:
        folder = self._game.folder
        return brief(folder, entry, stored_view(folder, entry, PUBLIC))

    def _drawn(self, entry: Entry) -> bytes:
        from pbem.reports.map.picture import map_png

        return map_png(self._view(entry))

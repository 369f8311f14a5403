"""Gives each channel what it is owed, in order, whatever becomes of the others."""

from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from pbem.campaign import clock
from pbem.campaign.settings.chat_table import Chat
from pbem.campaign.storage.record import sha256
from pbem.campaign.tick.locked_game import LockedGame, troubles_in
from pbem.chat.backlog import Backlog, Post
from pbem.chat.state import Progress, State, write_state
from pbem.reading.problems import Refusal
from pbem.view.view import PUBLIC

if TYPE_CHECKING:
    from pbem.chat.channels import Channel

_PROMPT_TRIES = 3
_RESPITE = timedelta(minutes=15)
"""Between tries, after those."""
_SUSPECT_AFTER = 6
"""Failures in a row, after which the fault may be the message's and not the service's."""


class Message(NamedTuple):
    name: str
    content: str | bytes


def deliver(game: LockedGame, chat: Chat, backlog: Backlog, state: State) -> bool:
    """Whether nothing is left to try again."""
    behind = [each for each in state.channels.values() if backlog.owed(each.had)]
    if state.channels and all(map(_is_resting, behind)):
        return not behind

    from pbem.chat.channels import addresses_of, channel_at  # Apprise is slow to import

    path, seed = game.folder.path, game.save.ledger.seed
    addresses = {sha256(f"{seed} {a.url}")[:16]: a for a in addresses_of(chat, path)}
    old = [post.name for post in backlog.owed([]) if post.is_old]
    state.channels = {key: state.channels.get(key) or Progress(list(old)) for key in addresses}
    for key, progress in state.channels.items():
        if (owed := backlog.owed(progress.had)) and not _is_resting(progress):
            try:
                channel = channel_at(addresses[key], chat, path)
            except Refusal as refused:
                game.news.troubles += troubles_in(refused, path)
                continue
            _catch_up(game, channel, owed, progress, state)
    return not any(backlog.owed(each.had) for each in state.channels.values())


def _is_resting(progress: Progress) -> bool:
    waited = clock.now().timestamp() - progress.failed_at
    return progress.failures >= _PROMPT_TRIES and 0 <= waited < _RESPITE.total_seconds()


def _catch_up(
    game: LockedGame, channel: "Channel", owed: list[Post], progress: Progress, state: State
) -> None:
    """A message that keeps failing is dropped if the next one goes, or it would stop them all."""
    suspect, has_failed, has_posted = "", False, False
    for name, content in _unsent(game, owed, channel, progress):
        if not content:
            progress.had.append(name)
        elif channel.send(content):
            if suspect:
                game.news.troubles.append(f"{channel} keeps refusing a message, so it is dropped.")
            progress.had += filter(None, [suspect, name])
            suspect, progress.failures, has_posted = "", 0, True
            write_state(game.folder.path, state)
        elif progress.failures >= _SUSPECT_AFTER and not suspect:
            suspect = name
        else:
            has_failed = True
            break
    if has_failed or suspect:
        progress.failures += 1
        progress.failed_at = int(clock.now().timestamp())
        game.news.troubles.append(
            f"{channel} did not take a post, which will be tried again. "
            "If this goes on, check its address."
        )
    elif has_posted:
        game.news.done.append(f"Posted to {channel}.")


def _unsent(
    game: LockedGame, owed: list[Post], channel: "Channel", progress: Progress
) -> Iterator[Message]:
    """A post's last message has its name. An empty one is for a map that cannot be sent there."""
    for post in owed:
        with game.spoken_to(PUBLIC):
            parts = channel.parts_of(post.content()) or [""]
        for number, part in enumerate(parts, 1):
            name = post.name if number == len(parts) else f"part-{number}-of-{post.name}"
            if name not in progress.had:
                yield Message(name, part)

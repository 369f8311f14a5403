"""Keeps each player's latest mailed orders in the inbox."""

from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.inbox.clearing import mark, take_out
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.mail.open_game import OpenGame
from pbem.mail.state import Accepted


def accept(game: OpenGame, player: str, raw: bytes, accepted: Accepted) -> None:
    """The player always has a file in the inbox, and one that the moderator put there is kept."""
    waiting = game.inbox().submissions
    earlier = [sent for sent in waiting if sent.player == player]
    by_mail = getattr(game.state.accepted.get(player), "digest", "")
    for sent in earlier:
        if (digest := sha256(sent.raw)) not in (by_mail, accepted.digest):
            write_file(game.received / f"{digest[:20]}.toml", sent.raw)
    game.state.accepted[player] = accepted
    game.remember()
    others = {sent.path.name for sent in waiting if sent.player != player}
    name = f"{player}.toml" if f"{player}.toml" not in others else f"{player}.by-mail.toml"
    write_file(game.folder.inbox / name, raw)
    take_out(game.folder, {mark(s.path, s.raw) for s in earlier} - {mark(Path(name), raw)})


def held_since(game: OpenGame, player: str) -> int | None:
    """When the player's valid orders arrived, if there are any."""
    accepted, times = game.state.accepted.get(player), []
    for sent in game.inbox().sent_by(player):
        if sent.orders:
            by_mail = accepted and accepted.digest == sha256(sent.raw)
            times.append(
                accepted.arrived
                if accepted and by_mail
                else int(min(sent.path.stat().st_mtime, clock.now().timestamp()))
            )
    return max(times, default=None)

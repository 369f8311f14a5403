"""Takes a player's letters, within the limits. The caller holds the lock."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.postbag import Filed, file_letter, filed_in
from pbem.orders.model import MessageOrder, Orders
from pbem.reading.problems import Refusal, problem
from pbem.rules.events import EVERYONE
from pbem.view.letter import Kind, Letter
from pbem.view.view import MODERATOR

MOST_TO_PLAYERS, MOST_TO_MODERATOR = 50, 10
"""From one player in a day."""
_DAY = timedelta(days=1).total_seconds()
_A_WHILE = 600


class Unsendable(Refusal):
    """The fault is the letter's, and not the game's."""


def write(
    game: Path,
    save: Save,
    sender: str,
    messages: Sequence[MessageOrder],
    arrived: datetime,
    kind: Kind = "words",
) -> list[Filed]:
    """All of them go, or none. One that has gone already is not sent twice."""
    at, turn, earlier = int(arrived.timestamp()), save.position.next_turn, filed_in(game)
    letters = [
        Letter(sender, to, message.text, at, turn, kind)
        for message in messages
        for to in _audiences(message, sender, save)
    ]
    repeats = {letter: _repeated(letter, earlier) for letter in letters}
    _require_room([letter for letter in repeats if not repeats[letter]], earlier)
    return [filed or file_letter(game, letter, save) for letter, filed in repeats.items()]


@counted_apart()
def pass_on(game: Path, save: Save, sender: str, orders: Orders) -> None:
    """What valid orders have for the moderator. It goes once, however often they are sent."""
    at, turn = int(clock.now().timestamp()), orders.turn
    letters = [
        Letter(sender, (MODERATOR,), m.text, at, turn) for m in orders.message if MODERATOR in m.to
    ]
    if orders.resign and not orders.question:
        letters.append(Letter(sender, (MODERATOR,), "", at, turn, "resignation"))
    for letter in letters:
        if letter not in (each.letter._replace(at=at) for each in filed_in(game)):
            file_letter(game, letter, save)


def _audiences(message: MessageOrder, sender: str, save: Save) -> Iterator[tuple[str, ...]]:
    """The moderator's copy is a letter by itself, so that an answer to it stays private."""
    players = [name for name in save.position.players if name in message.to and name != sender]
    if EVERYONE in message.to:
        yield (EVERYONE,)
    elif bots := [name for name in players if name in save.ledger.bots]:
        raise Unsendable([problem("only-generals-read", player=bots[0])])
    elif players:
        yield tuple(players)
    elif MODERATOR not in message.to:
        raise Unsendable([problem("letter-to-self")])
    if MODERATOR in message.to:
        yield (MODERATOR,)


def _repeated(letter: Letter, earlier: list[Filed]) -> Filed | None:
    """A mail that is read again after a kill, or a press that was repeated on a bad line."""
    partners = letter.partners(letter.sender)
    said = [each for each in earlier if each.letter.partners(letter.sender) == partners]
    for each in reversed(said):
        apart = abs(each.letter.at - letter.at)
        is_alike = each.letter._replace(at=letter.at, turn=letter.turn) == letter
        if is_alike and (not apart or (each is said[-1] and apart < _A_WHILE)):
            return each
    return None


def _require_room(fresh: list[Letter], earlier: list[Filed]) -> None:
    """Unsigned ones count apart, or a forger could use up a player's share."""

    def share(letter: Letter) -> tuple[str, bool, bool]:
        return letter.sender, letter.is_with_moderator, letter.kind == "words"

    now = clock.now().timestamp()
    recent = [each.letter for each in earlier if abs(now - each.letter.at) < _DAY]
    for letter in fresh:
        most = MOST_TO_MODERATOR if letter.is_with_moderator else MOST_TO_PLAYERS
        if sum(share(each) == share(letter) for each in [*recent, *fresh]) > most:
            raise Unsendable([problem("too-many-letters", most=most)])

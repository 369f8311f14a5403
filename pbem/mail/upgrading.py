"""Fills `correspondence/` from the mail of a game that began in format 1, which had none."""

from contextlib import suppress

from pbem.campaign.inbox.correspondence import Submitted
from pbem.campaign.inbox.seat import Seat
from pbem.mail.finding import find_orders, shares
from pbem.mail.incoming import read_mail
from pbem.mail.open_game import OpenGame
from pbem.mail.outbox import game_mark
from pbem.mail.sources import arrivals_from


def recall_old_mail(game: OpenGame) -> None:
    """Only format 1 wrote `accepted`, so this is done once."""
    if not game.state.accepted:
        return

    def seat(player: str) -> Seat:
        return Seat(game.folder, game.save, game.settings, player)

    for arrival in arrivals_from(game.received.glob("*.eml")):
        with suppress(Exception):  # one that could not be read then need not be now
            for player, mail in shares(
                read_mail(arrival.raw or b""), game.save.ledger.keys
            ).items():
                reply = find_orders(mail, sender := seat(player), game_mark(game)).reply
                sender.keep(reply, sender.read(reply).turn)
    for player, accepted in game.state.accepted.items():
        if player in game.save.position.players and not seat(player).correspondence.submitted:
            seat(player).correspondence.note(Submitted(**vars(accepted)))
    game.state.accepted = {}
    game.remember()

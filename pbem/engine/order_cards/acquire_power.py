"""Acquire Power (O7), and titles (K3)."""

from pbem.engine.game import Game
from pbem.rules.decisions.realm import TakeTitle
from pbem.rules.economy import price, spaces
from pbem.rules.events.realm import TitleTaken


def acquire_power(game: Game, player: str, supremacy: bool) -> None:
    game.gain_influence(player, spaces(game.position, player)["influence"], "O7")
    if supremacy:
        _take_title(game, player)


def _take_title(game: Game, player: str) -> None:
    buyer = game.players[player]
    prices = {title: price(game.position, title) for title in game.pack.titles}
    options = [
        (title, paid)
        for paid in range(1, buyer.influence + 1)
        for title, last_paid in prices.items()
        if paid > last_paid
    ]
    if not (purchase := game.ask(TakeTitle(player, [None, *options]))):
        return
    title, paid = purchase
    before = next((name for name, rival in game.players.items() if title in rival.titles), "")
    if before:
        del game.players[before].titles[title]
    buyer.influence -= paid
    buyer.titles = dict(sorted({**buyer.titles, title: paid}.items()))
    game.tell("O7", TitleTaken(player, title, paid, before))

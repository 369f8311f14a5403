"""What to bid for the season's card. Every bid is spent, won or lost (Y10)."""

from pbem.bots.general import errands
from pbem.engine.effects import perform
from pbem.engine.victory import GameOver, look_for_winner
from pbem.engine.views import view_of
from pbem.orders.model import Orders
from pbem.orders.writing import WHY, Table
from pbem.rules.position import Position
from pbem.search.playout import Playout
from pbem.search.worlds import Worlds
from pbem.text import bot_reasons as reasons

_BY_RULE = 0.45
"""How often a rival bids as a general would. Otherwise any bid that they can pay is as likely."""
_MOST_TRIED = 40


def bid(worlds: Worlds, me: str, orders: Orders) -> Table:
    """`orders` say where a rune would be hidden."""
    position = worlds.first
    mine, rivals = position.players[me].influence, [p for p in position.in_play if p != me]
    has_rune = any(e.do == "rune" for e in position.pack.seasons[position.season_card].effects)
    richest = max(rivals, key=lambda name: position.players[name].influence)
    habits = {name: errands.event(view_of(position, name))["bid"] for name in rivals}
    dangers = {name: has_rune and worlds.one_short(name) for name in rivals}

    def after(winner: str, paid: int) -> float:
        game = Playout(position, b"auction", {me: orders})
        game.players[me].influence -= paid
        card = position.season_card
        try:
            perform(game, winner, position.pack.seasons[card].effects, card, "seasons", "Y1")
            look_for_winner(game)
        except GameOver as end:
            game.position.winner = end.winner
        return worlds.judged(game.position)

    def prospect(paid: int) -> float:
        """A rival whom the rune would make the winner bids everything."""
        chance = goes_on = 1.0
        for name in rivals:
            beaten, purse = _beaten(position, me, paid, name), position.players[name].influence
            at_random = min(1.0, beaten / (1 + (purse if has_rune else min(purse, 4))))
            chance *= _BY_RULE * (beaten > habits[name]) + (1 - _BY_RULE) * at_random
            goes_on *= 1 - dangers[name] * (beaten <= purse)
        return goes_on * (chance * after(me, paid) + (1 - chance) * after(richest, paid))

    most = min(mine, position.players[richest].influence + 1)
    # Were a poorer player sure to bid nothing, a richer would have every rune for 1.
    least = min(most, 2 + most // 4) if has_rune else 0
    bids = {*range(least, most, 1 + most // _MOST_TRIED), most}
    return {WHY: reasons.WEIGHED_BID(), "bid": max(sorted(bids), key=prospect)}


def _beaten(position: Position, me: str, paid: int, rival: str) -> int:
    """The rival loses with any bid below this."""
    mine, theirs = position.players[me], position.players[rival]
    if position.boon(rival, "break-ties"):
        return paid
    return paid + bool(position.boon(me, "break-ties") or mine.influence > theirs.influence)

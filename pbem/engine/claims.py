"""The runes that can come at the end of an order card: the Champion's (K3), an objective's (K1)."""

from pbem.engine.game import Game
from pbem.engine.heroes.company import give_up_reward
from pbem.engine.runes import gain_rune
from pbem.rules.decisions.heroes import TradeReward, TradeRewards
from pbem.rules.events.cards import ObjectiveMet
from pbem.rules.events.heroes import RewardsTraded
from pbem.rules.measures import measure


def trade_rewards(game: Game, player: str) -> None:
    position = game.position
    cost = position.boon(player, "trade-rewards")
    if not 0 < cost <= measure(position, player, "rewards"):
        return
    if not game.ask(TradeRewards(player, [False, True])):
        return
    traded = []
    for _ in range(cost):
        company = position.company(player).items()
        options = sorted({(reward, name) for name, h in company for reward in h.shown + h.rewards})
        reward, name = game.ask(TradeReward(player, options))
        give_up_reward(game, name, reward)
        traded.append(reward)
    game.tell("K3", RewardsTraded(player, traded))
    gain_rune(game, player)


def claim_objective(game: Game, player: str) -> None:
    holder = game.players[player]
    if not (objective := game.pack.objectives.get(holder.objective)):
        return
    if all(measure(game.position, player, what) >= n for what, n in objective.needs.items()):
        holder.fulfilled, holder.objective = holder.objective, ""
        game.tell("K1", ObjectiveMet(player, holder.fulfilled))
        gain_rune(game, player)

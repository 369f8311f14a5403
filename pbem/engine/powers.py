"""Abilities and rewards that work at a certain moment (H7)."""

from pbem.engine.company import give_up_reward, reveal
from pbem.engine.effects import perform
from pbem.engine.game import Game
from pbem.pack.cards import Reward
from pbem.rules.control import turn_order
from pbem.rules.heroes import powers


def use_powers(game: Game, player: str, when: str) -> None:
    for name in game.position.company(player):
        use_hero_powers(game, name, when)


def use_hero_powers(game: Game, name: str, when: str) -> None:
    for reward, power in powers(game.position, name, when):
        reveal(game, name, reward)
        if isinstance(power, Reward) and power.spent:
            give_up_reward(game, name, reward)
        perform(game, game.heroes[name].owner, power.effects, reward or name, "H7", name)


def trade_shards(game: Game) -> None:
    """Called after anything that can bring a hero, a reward and a stronghold together."""
    for player in turn_order(game.position):
        for name, hero in game.position.company(player).items():
            if hero.area in game.position.strongholds(player):
                use_hero_powers(game, name, "stronghold")

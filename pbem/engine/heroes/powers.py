"""Abilities and rewards that work at a certain moment (H7)."""

from pbem.engine.effects import perform
from pbem.engine.game import Game
from pbem.engine.heroes.company import give_up_reward, reveal
from pbem.pack.cards import Power, Reward
from pbem.pack.effects import VERBS, Effect
from pbem.rules.aims import targets, unseen_near
from pbem.rules.control import turn_order
from pbem.rules.heroes import powers


def use_powers(game: Game, player: str, when: str) -> None:
    for name in game.position.company(player):
        use_hero_powers(game, name, when)


def use_hero_powers(game: Game, name: str, when: str) -> None:
    for reward, power in powers(game.position, name, when):
        if not _would_matter(game, name, power):
            continue
        reveal(game, name, reward)
        if isinstance(power, Reward) and power.spent:
            give_up_reward(game, name, reward)
        perform(
            game,
            game.heroes[name].owner,
            power.effects,
            reward or name,
            "rewards" if reward else "heroes",
            "H7",
            name,
        )


def _would_matter(game: Game, name: str, power: Power) -> bool:
    """A reward is neither shown nor spent for nothing (H7)."""
    position, player = game.position, game.heroes[name].owner

    def matters(effect: Effect) -> bool:
        if effect.do == "heal":
            return any(hero.damage for hero in position.company(player).values())
        if effect.do == "survey":
            return bool(unseen_near(position, name))
        return not VERBS[effect.do].aim or bool(targets(position, player, effect, name))

    return any(map(matters, power.effects))


def trade_shards(game: Game) -> None:
    """Called after anything that can bring a hero, a reward and a stronghold together."""
    if not any(powers(game.position, name, "stronghold") for name in _housed(game)):
        return
    for player in turn_order(game.position):
        for name in game.position.company(player):
            if name in _housed(game):
                use_hero_powers(game, name, "stronghold")


def _housed(game: Game) -> list[str]:
    """The heroes who are at a stronghold of their player's."""
    return [
        name
        for name, hero in game.heroes.items()
        if (area := game.areas[hero.area]).stronghold and area.owner == hero.owner
    ]

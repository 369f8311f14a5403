"""What can happen to a hero, whatever the cause: it moves, trains, gains rewards, or dies."""

from collections import Counter

from pbem.engine.decks import draw
from pbem.engine.game import Game
from pbem.engine.sightings import show_rune
from pbem.rules.decisions.heroes import Train
from pbem.rules.events import heroes as told
from pbem.rules.events.cards import CardsSeen
from pbem.rules.heroes import Trait, roam, trainable, traits


def reveal(game: Game, name: str, reward: str) -> None:
    """Announces that a power is used, after which a reward is no secret (H7)."""
    hero = game.heroes[name]
    if reward in hero.rewards and reward not in hero.shown:
        hero.rewards.remove(reward)
        hero.shown = sorted([*hero.shown, reward])
    game.tell("H7", told.PowerUsed(hero.owner, name, reward))


def use(game: Game, name: str, aids: list[Trait]) -> int:
    """Reveals the aids, and adds up their amounts."""
    for reward in dict.fromkeys(aid.reward for aid in aids):
        reveal(game, name, reward)
    return sum(aid.effect.amount for aid in aids)


def move_hero(game: Game, name: str, to: str, rule: str) -> None:
    """A step, unless `rule` is the summer's. Only the aids that the way needs are revealed."""
    hero, steps = game.heroes[name], None if rule == "H2" else 1
    if to == hero.area:
        arrive(game, name)
        return
    needed = traits(game.position, name, "stride", "climb")
    for aid in reversed(needed.copy()):
        if to in roam(game.position, name, [other for other in needed if other is not aid], steps):
            needed.remove(aid)
    use(game, name, needed)
    game.tell(rule, told.HeroMoved(hero.owner, name, hero.area, to, hero.routed))
    hero.area = to
    arrive(game, name)


def arrive(game: Game, name: str) -> None:
    hero = game.heroes[name]
    area = game.areas[hero.area]
    if area.rune and area.owner != hero.owner:
        show_rune(game, hero.owner, hero.area, "A6")
    take_rewards(game, name, area.rewards, "H5")
    area.rewards = []


def draw_reward(game: Game, name: str, rule: str) -> None:
    take_rewards(game, name, draw(game, "rewards", 1), rule)


def take_rewards(game: Game, name: str, rewards: list[str], rule: str) -> None:
    hero = game.heroes[name]
    if rewards:
        hero.rewards = sorted(hero.rewards + rewards)
        game.tell(rule, told.RewardsTaken(hero.owner, name, len(rewards)))
        game.whisper(
            hero.owner, rule, CardsSeen(hero.owner, "rewards", sorted(rewards), drawn=True)
        )


def give_up_reward(game: Game, name: str, reward: str) -> None:
    hero = game.heroes[name]
    (hero.shown if reward in hero.shown else hero.rewards).remove(reward)
    game.position.discards.rewards.append(reward)


def train(game: Game, name: str, points: int, rule: str) -> None:
    hero = game.heroes[name]
    learnt: Counter[str] = Counter()
    for point in range(points):
        options = [None, *trainable(game.position, name)]
        if which := game.ask(
            Train(hero.owner, options, hero.area, name, points=point, by_card=rule != "H2"), rule
        ):
            hero.trained[which] += 1
            learnt[which] += 1
    game.tell(rule, told.HeroTrained(hero.owner, name, learnt))


def heal(game: Game, name: str, amount: int, rule: str) -> None:
    hero = game.heroes[name]
    if hero.damage:
        hero.damage = max(0, hero.damage - amount)
        game.tell(rule, told.HeroHealed(hero.owner, name, hero.damage))


def is_slain(game: Game, name: str) -> bool:
    return game.heroes[name].damage >= game.pack.heroes[name].health


def bury(game: Game, name: str, heir: str = "") -> None:
    """Its rewards go to the heir, or lie where it fell (H5)."""
    hero = game.heroes.pop(name)
    game.position.discards.heroes.append(name)
    game.tell("H5", told.HeroDied(hero.owner, name, hero.area))
    rewards, area = hero.shown + hero.rewards, game.areas[hero.area]
    if heir:
        take_rewards(game, heir, rewards, "H5")
    elif rewards:
        area.rewards = sorted(area.rewards + rewards)
        game.tell("H5", told.RewardsDropped(hero.area, len(rewards)))

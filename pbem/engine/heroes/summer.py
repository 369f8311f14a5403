"""Each hero does one thing (Y6, H2, H3)."""

from pbem.engine.game import Game
from pbem.engine.heroes.company import heal, move_hero, train, use
from pbem.engine.heroes.duels import duel
from pbem.engine.heroes.powers import trade_shards
from pbem.engine.heroes.quests import try_quest
from pbem.engine.tactics import play_tactics
from pbem.rules.decisions.heroes import MoveHero, NextHero, SetTask, Venture
from pbem.rules.heroes import TRAINING_POINTS, hero_reach, tasks, traits, ventures


def lead_heroes(game: Game, player: str) -> None:
    play_tactics(game, player, "summer")
    waiting = list(game.position.company(player))
    while waiting:
        waiting.remove(name := game.ask(NextHero(player, list(waiting))))
        _act(game, player, name)
        trade_shards(game)


def _act(game: Game, player: str, name: str) -> None:
    hero = game.heroes[name]
    task = game.ask(SetTask(player, tasks(game.position, name), hero.area, name))
    if task == "move":
        _travel(game, player, name)
    elif task == "heal":
        heal(game, name, hero.damage, "H2")
    elif task == "train":
        study = use(game, name, traits(game.position, name, "study"))
        train(game, name, TRAINING_POINTS + study, "H2")


def _travel(game: Game, player: str, name: str) -> None:
    options = [None, *hero_reach(game.position, name)]
    if not (to := game.ask(MoveHero(player, options, game.heroes[name].area, name))):
        return
    move_hero(game, name, to, "H2")
    trade_shards(game)
    match game.ask(Venture(player, [None, *ventures(game.position, name, to)], to, name)):
        case "quest", quest:
            try_quest(game, name, quest)
        case "duel", foe:
            duel(game, name, foe, foe_is_hero=True)

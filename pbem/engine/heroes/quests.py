"""Trying a quest (H4)."""

from pbem.engine.decks import draw_quests
from pbem.engine.effects import perform
from pbem.engine.game import Game
from pbem.engine.heroes.company import bury, draw_reward, is_slain, use
from pbem.engine.heroes.duels import duel
from pbem.engine.heroes.powers import use_hero_powers
from pbem.pack.cards import Quest
from pbem.pack.terms import DESTINIES, Attribute
from pbem.rules.events.heroes import HeroWounded, QuestDone, QuestTested
from pbem.rules.heroes import aids_to_test, cards_for_test, traits


def try_quest(game: Game, hero: str, name: str) -> None:
    quest, owner = game.pack.quests[name], game.heroes[hero].owner
    if not (
        _test(game, hero, quest, quest.test) if quest.test else duel(game, hero, quest.foe, False)
    ):
        return
    game.players[owner].quests.remove(name)
    game.record_deed(owner, "quests-done")
    game.tell("H4", QuestDone(owner, hero, name))
    draw_reward(game, hero, "H4")
    perform(game, owner, quest.effects, name, "quests", "H4", hero)
    use_hero_powers(game, hero, "quest")
    draw_quests(game, owner, 1, "H4")
    game.position.discards.quests.append(name)  # only now, so that it is not drawn again at once


def _test(game: Game, name: str, quest: Quest, tested: Attribute) -> bool:
    hero, position = game.heroes[name], game.position
    use(game, name, aids_to_test(position, name, tested))
    cards = game.fate.draw(cards_for_test(position, name, tested))
    game.fate.discard(cards)
    passed = DESTINIES.index(game.pack.best_destiny(cards)) >= DESTINIES.index(quest.needs)
    game.tell("H4", QuestTested(hero.owner, name, hero.area, tested, cards, passed))
    if quest.wounds and not passed:
        _suffer(game, name, quest.wounds)
    return passed


def _suffer(game: Game, name: str, wounds: int) -> None:
    if wards := traits(game.position, name, "ward"):
        use(game, name, wards[:1])
        return
    game.heroes[name].damage += wounds
    game.tell("H4", HeroWounded(game.heroes[name].owner, name, wounds))
    if is_slain(game, name):
        bury(game, name)

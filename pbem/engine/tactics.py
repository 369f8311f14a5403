"""Playing tactics cards (K2)."""

from collections.abc import Iterator

from pbem.engine.effects import perform
from pbem.engine.game import Game
from pbem.pack.cards import Tactic
from pbem.rules.aims import bar_to_playing
from pbem.rules.battle import specials
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side
from pbem.rules.decisions.cards import PlayTactic
from pbem.rules.events.cards import TacticPlayed
from pbem.rules.position import WILD


def play_tactics(game: Game, player: str, when: str) -> None:
    for name, card in _played(game, player, (when,)):
        perform(game, player, card.effects, name, "tactics", "K2")


def play_battle_tactics(game: Game, battle: Battle, side: Side) -> None:
    if side.player != WILD:
        role = "attack" if side is battle.attacker else "defence"
        for name, card in _played(game, side.player, ("battle", role), battle):
            specials.perform(specials.Volley(battle, side), card.effects, "tactics", name)


def _is_wasted(card: Tactic, battle: Battle, player: str) -> bool:
    side = battle.attacker if battle.attacker.player == player else battle.defender
    idle = {"breach": not battle.walls or side is battle.defender, "regroup": not side.routed}
    return all(idle.get(effect.do) for effect in card.effects)


def _played(
    game: Game, player: str, whens: tuple[str, ...], battle: Battle | None = None
) -> Iterator[tuple[str, Tactic]]:
    """Each card in turn, so that the next is chosen once the last has had its effect."""
    hand, cards = game.players[player].tactics, game.pack.tactics
    played: list[str] = []
    while True:
        timely = sorted({name for name in hand if cards[name].when in whens})
        ready = [name for name in timely if hand.count(name) > game.fresh[player][name]]
        options = [name for name in ready if not bar_to_playing(game.position, player, name)]
        if battle:
            options = [name for name in options if not _is_wasted(cards[name], battle, player)]
        area = battle.area if battle else ""
        question = PlayTactic(
            player, [None, *options], area, played=[*played], timely=timely, battle=battle
        )
        name = game.ask(question)
        if not name:
            return
        played.append(name)
        hand.remove(name)
        game.tell("K2", TacticPlayed(player, name))
        yield name, cards[name]
        game.position.discards.tactics.append(name)

"""How a game ends (chapter G)."""

from collections.abc import Iterable
from typing import NoReturn

from pbem.engine.game import Game
from pbem.rules.control import precedence
from pbem.rules.events.realm import Eliminated, Won


class GameOver(Exception):
    """Ends the season at once (G1)."""

    def __init__(self, winner: str) -> None:
        self.winner = winner


def look_for_winner(game: Game) -> None:
    position = game.position
    owners = {area.owner for area in game.areas.values()}
    fallen = [player for player in position.in_play if player not in owners]
    for player in fallen:
        _eliminate(game, player)
    left = position.in_play
    if crowned := [p for p in left if position.runes(p) >= position.rules.runes_to_win]:
        _crown(game, crowned, "G1", "runes")
    if len(left) < 2:
        _crown(game, left or fallen, "G4", "last-left")


def end_of_time(game: Game) -> NoReturn:
    _crown(game, game.position.in_play, "G2", "time")


def _eliminate(game: Game, player: str) -> None:
    game.players[player].out = True
    for area in game.areas.values():
        if area.home == player:
            area.home = ""
    game.players[player].titles = {}
    for name in game.position.company(player):
        hero = game.heroes.pop(name)
        game.position.discards.heroes.append(name)
        game.position.decks.rewards += sorted(hero.shown + hero.rewards)
    game.tell("G4", Eliminated(player))


def _crown(game: Game, players: Iterable[str], rule: str, how: str) -> NoReturn:
    position = game.position
    runes = {player: position.runes(player) for player in game.players}
    winner = min(players, key=lambda player: (-runes[player], precedence(position, player)))
    game.cause = "end"
    game.tell(rule, Won(winner, how, runes))
    raise GameOver(winner)

"""What each player has seen of the rune tokens (A6), so that nobody need keep notes."""

from collections.abc import Iterable

from pbem.engine.game import Game
from pbem.rules.events.realm import RuneSeen
from pbem.rules.position import Sighting


def show_rune(game: Game, player: str, code: str, rule: str) -> None:
    game.whisper(player, rule, RuneSeen(player, code, game.areas[code].rune))
    _note(game, player, code)


def show_to_all(game: Game, code: str) -> None:
    for player in game.players:
        _note(game, player, code)


def look_around(game: Game) -> None:
    """Everyone notes what is in sight, in case it should pass out of it."""
    for player in game.players if game.keeps_record else ():
        for code in game.position.in_sight(player):
            _note(game, player, code)


def lose_track(game: Game, codes: Iterable[str]) -> None:
    """These tokens were taken up, whether or not they were put back."""
    for code in codes:
        for player in game.players.values():
            player.seen.pop(code, None)
    look_around(game)


def forget_the_obvious(game: Game) -> None:
    for name, player in game.players.items() if game.keeps_record else ():
        out_of_sight = player.seen.keys() - game.position.in_sight(name)
        player.seen = {code: player.seen[code] for code in sorted(out_of_sight)}


def _note(game: Game, player: str, code: str) -> None:
    if rune := game.areas[code].rune:
        game.players[player].seen[code] = Sighting(rune, game.position.next_turn)

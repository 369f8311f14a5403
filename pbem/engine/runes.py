"""Gaining a rune (A7)."""

from pbem.engine.game import Game
from pbem.engine.sightings import look_around, lose_track, show_rune
from pbem.rules.decisions.realm import DiscardDecoy, HideDecoy, HideReal, HideToken
from pbem.rules.economy import MOST_DECOYS_DISCARDED
from pbem.rules.events.realm import DecoyDiscarded, RuneGained
from pbem.rules.questions import Question


def gain_rune(game: Game, player: str) -> None:
    game.stop(Question(kind="rune", players=[player]))
    _discard_decoys(game, player)
    free = [c for c, area in game.areas.items() if area.owner in ("", player) and not area.rune]
    real = game.ask(HideReal(player, [None, *free]))
    spare = [code for code in free if code != real] if len(free) > 1 else []
    decoy = game.ask(HideDecoy(player, [None, *spare]))
    rest = [code for code in free if code not in (real, decoy)]
    places: list[str] = []
    while rest and len(places) < [real, decoy].count(None):
        places.append(game.ask(HideToken(player, list(rest))))
        rest.remove(places[-1])
    places = game.chance("runes", player).shuffled(places)
    real = real or (places.pop() if places else None)
    decoy = decoy or (places.pop() if places else None)
    hidden = sorted(filter(None, (real, decoy)))
    game.tell("A7", RuneGained(player, hidden))
    for code in hidden:
        game.areas[code].rune = "real" if code == real else "decoy"
        show_rune(game, player, code, "A7")
    look_around(game)


def _discard_decoys(game: Game, player: str) -> None:
    for _ in range(MOST_DECOYS_DISCARDED):
        decoys = [
            code for code, area in game.position.realm(player).items() if area.rune == "decoy"
        ]
        if not (code := game.ask(DiscardDecoy(player, [None, *decoys]))):
            return
        game.areas[code].rune = ""
        lose_track(game, [code])
        game.tell("A7", DecoyDiscarded(player, code))

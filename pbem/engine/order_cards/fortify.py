"""Fortify (O8)."""

from itertools import combinations

from pbem.engine.game import Game
from pbem.engine.sightings import lose_track
from pbem.rules import economy
from pbem.rules.decisions.realm import Build, Repair, SwapRunes, TakeUpRunes
from pbem.rules.events.realm import Built, Repaired, RunesMoved


def fortify(game: Game, player: str, supremacy: bool) -> None:
    position, builder = game.position, game.players[player]
    held = sorted(position.realm(player))

    sites = [code for code in held if not economy.bar_to_building(position, player, code)]
    if site := game.ask(Build(player, [None, *sites])):
        builder.dials -= economy.BUILD_COST
        game.areas[site].stronghold = "intact"
        game.tell("O8", Built(player, site))

    ruins = [code for code in held if not economy.bar_to_repair(position, player, code)]
    if ruin := game.ask(Repair(player, [None, *ruins])):
        builder.dials -= economy.REPAIR_COST
        game.areas[ruin].stronghold = "intact"
        game.tell("O8", Repaired(player, ruin))

    pairs = [
        p for p in combinations(held, 2) if not economy.bar_to_moving_runes(position, player, p)
    ]
    if pair := game.ask(TakeUpRunes(player, [None, *pairs])):
        one, other = (game.areas[code] for code in pair)
        if game.ask(SwapRunes(player, [False, True])):
            one.rune, other.rune = other.rune, one.rune
        lose_track(game, pair)
        game.tell("O8", RunesMoved(player, list(pair)))

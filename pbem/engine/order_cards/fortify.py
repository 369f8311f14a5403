"""Fortify (O8)."""

from itertools import combinations

from pbem.engine.areas import give_up_stronghold
from pbem.engine.game import Game
from pbem.engine.sightings import lose_track
from pbem.rules import economy
from pbem.rules.decisions.realm import Build, GiveUpToBuild, Repair, SwapRunes, TakeUpRunes
from pbem.rules.events.realm import Built, Repaired, RunesMoved


def fortify(game: Game, player: str, supremacy: bool) -> None:
    position, builder = game.position, game.players[player]
    if site := game.ask(Build(player, _sites(game, player))):
        builder.dials -= economy.BUILD_COST
        game.areas[site].stronghold = "intact"
        game.tell("O8", Built(player, site))

    held = sorted(position.realm(player))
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


def _sites(game: Game, player: str) -> list[str | None]:
    """With no stronghold left there are none, unless the player gives one up."""
    position, held = game.position, sorted(game.position.realm(player))
    sites = [c for c in held if not economy.bar_to_building(position, player, c, giving_up=True)]
    if not sites or economy.has_stronghold_left(position, player):
        return [None, *sites]
    if old := game.ask(GiveUpToBuild(player, [None, *sorted(position.strongholds(player))])):
        give_up_stronghold(game, player, old, "O8")
        return [*sites]
    return [None]

"""Harvest (O4), and developments (K4)."""

from typing import cast

from pbem.engine.decks import draw_tactics
from pbem.engine.game import Game
from pbem.pack.terms import RESOURCES
from pbem.rules import economy
from pbem.rules.decisions.realm import Collect, Develop
from pbem.rules.events.realm import Collected, Counts, Developed, Harvested
from pbem.rules.position import Development


def harvest(game: Game, player: str, supremacy: bool) -> None:
    before, after = game.players[player].dials, economy.harvest(game.position, player)
    game.players[player].dials = after
    game.tell("O4", Harvested(player, cast(Counts, before), cast(Counts, after)))
    if supremacy:
        for code in game.position.strongholds(player):
            _collect(game, player, code)
        _develop(game, player)


def _collect(game: Game, player: str, code: str) -> None:
    area = game.areas[code]
    if area.development in ("", "defences"):
        return
    game.tell("K4", Collected(player, code, area.development))
    if area.development == "diplomat":
        game.gain_influence(player, economy.DIPLOMAT_INFLUENCE, "K4")
    elif area.development == "training-ground":
        draw_tactics(game, player, 1, "K4")
    elif options := [dial for dial in RESOURCES if area.yields[dial]]:
        game.move_dial(player, game.ask(Collect(player, options, code)), 1, "K4")


def _develop(game: Game, player: str) -> None:
    position = game.position
    sites = [
        c
        for c in position.strongholds(player)
        if not economy.bar_to_developing(position, player, c)
    ]
    options = [(kind, code) for code in sites for kind in economy.DEVELOPMENTS]
    if plan := game.ask(Develop(player, [None, *options])):
        kind, code = plan
        game.players[player].dials -= economy.DEVELOP_COST
        game.areas[code].development = cast(Development, kind)
        game.tell("O4", Developed(player, code, kind))

"""Recruit (O5)."""

from pbem.engine.game import Game
from pbem.engine.levies import enlist
from pbem.pack.terms import RESOURCES, Resource
from pbem.rules.decisions.realm import ChooseDial
from pbem.rules.economy import levy


def recruit(game: Game, player: str, supremacy: bool) -> None:
    chosen: list[Resource] = []
    for _ in range(1 + supremacy):
        options = [dial for dial in RESOURCES if dial not in chosen]
        chosen.append(game.ask(ChooseDial(player, options, chosen=tuple(chosen))))
    enlist(
        game, player, levy(game.position, player, chosen), game.position.strongholds(player), "O5"
    )

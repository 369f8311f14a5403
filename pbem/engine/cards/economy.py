"""Harvest, Recruit, Rally Support and Acquire Power (O4 to O7)."""

from pbem.engine.game import Game
from pbem.engine.levies import enlist
from pbem.pack.terms import RESOURCES, Resource
from pbem.rules import realm
from pbem.rules.decisions import ChooseDial, TakeOffer
from pbem.rules.events.realm import Harvested, OfferTaken


def harvest(game: Game, player: str, supremacy: bool) -> None:
    before, after = game.players[player].dials, realm.harvest(game.position, player)
    game.players[player].dials = after
    game.tell("O4", Harvested(player, before, after))  # type: ignore[arg-type]


def recruit(game: Game, player: str, supremacy: bool) -> None:
    chosen: list[Resource] = []
    for _ in range(1 + supremacy):
        options = [dial for dial in RESOURCES if dial not in chosen]
        chosen.append(game.ask(ChooseDial(player, options, chosen=tuple(chosen))))
    units = realm.levy(game.position, player, chosen)
    enlist(game, player, units, game.position.strongholds(player), "O5")


def rally_support(game: Game, player: str, supremacy: bool) -> None:
    for code, area in game.position.realm(player).items():
        if not area.city:
            continue
        offer = game.ask(TakeOffer(player, ["influence", "units"], code))
        game.tell("O6", OfferTaken(player, code, offer))
        if offer == "units":
            enlist(game, player, area.city.units, [code], "O6")
        else:
            game.gain_influence(player, area.city.influence, "O6")


def acquire_power(game: Game, player: str, supremacy: bool) -> None:
    game.gain_influence(player, realm.spaces(game.position, player)["influence"], "O7")

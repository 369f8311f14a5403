"""Rally Support (O6)."""

from pbem.engine.decks import draw_heroes, draw_quests, draw_tactics, return_heroes
from pbem.engine.game import Game
from pbem.engine.heroes.company import arrive
from pbem.engine.levies import enlist
from pbem.pack.content import City
from pbem.rules.decisions.heroes import Hire, KeepHero, PlaceHero
from pbem.rules.decisions.realm import TakeOffer
from pbem.rules.economy import MOST_PAID_TO_HIRE, bar_to_hiring
from pbem.rules.events.heroes import HeroesSeen, HeroJoined
from pbem.rules.events.realm import OfferTaken
from pbem.rules.position import Hero


def rally_support(game: Game, player: str, supremacy: bool) -> None:
    for code, area in game.position.realm(player).items():
        if area.city:
            _take_offer(game, player, code, area.city)
    if supremacy:
        _hire(game, player)


def _take_offer(game: Game, player: str, code: str, city: City) -> None:
    offer = game.ask(TakeOffer(player, ["influence", "units", "tactics", "quests"], code))
    game.tell("O6", OfferTaken(player, code, offer))
    if offer == "influence":
        game.gain_influence(player, city.influence, "O6")
    elif offer == "units":
        enlist(game, player, city.units, [code], "O6")
    elif offer == "tactics":
        draw_tactics(game, player, city.tactics, "O6")
    else:
        draw_quests(game, player, city.quests, "O6")


def _hire(game: Game, player: str) -> None:
    patron = game.players[player]
    most = 0 if bar_to_hiring(game.position, player) else min(MOST_PAID_TO_HIRE, patron.influence)
    if not (paid := game.ask(Hire(player, range(most + 1)))):
        return
    patron.influence -= paid
    seen = draw_heroes(game, player, paid)
    game.whisper(player, "O6", HeroesSeen(player, seen))
    seen.remove(kept := game.ask(KeepHero(player, list(seen))))
    return_heroes(game, seen)
    site = game.ask(PlaceHero(player, game.position.strongholds(player), about=kept))
    game.heroes[kept] = Hero(player, site)
    game.tell("O6", HeroJoined(player, kept, site, paid))
    arrive(game, kept)

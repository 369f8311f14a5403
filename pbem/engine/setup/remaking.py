"""Turn 1's orders may remake the choices of the set-up (S10)."""

from collections import Counter

from pbem.engine.decks import return_heroes
from pbem.engine.game import Game
from pbem.rules.decisions.heroes import KeepFirstHero, PlaceFirstHero
from pbem.rules.decisions.realm import Deploy, PlaceDecoy, SiteStronghold
from pbem.rules.decisions.units import Piece
from pbem.rules.events.heroes import HeroJoined, HeroMoved
from pbem.rules.events.realm import Redeployed
from pbem.rules.marching import Parties, together
from pbem.rules.position import Area, Hero

Home = dict[str, Area]


def remake_setup(game: Game) -> None:
    if not game.position.setup_open:
        return
    game.position.setup_open = False
    for player in game.position.in_play:
        home = {code: a for code, a in game.position.realm(player).items() if a.home == player}
        site, army = _site_stronghold(game, player, home), _deploy(game, player, home)
        if site or army:
            game.tell("S10", Redeployed(player, site, army))
        _keep_hero(game, player, home)
        _place_decoy(game, player, home)


def _present_first(home: Home, present: str) -> list[str]:
    """The default for each of these choices is its first option."""
    return [present, *(code for code in home if code != present)]


def _site_stronghold(game: Game, player: str, home: Home) -> str:
    """The new site, if it has moved."""
    if len(sites := [code for code, area in home.items() if area.stronghold]) != 1:
        return ""
    options = [code for code in _present_first(home, sites[0]) if not home[code].city]
    old, new = home[sites[0]], home[site := game.ask(SiteStronghold(player, options))]
    old.stronghold, new.stronghold = new.stronghold, old.stronghold
    old.development, new.development = new.development, old.development
    return site if site != sites[0] else ""


def _deploy(game: Game, player: str, home: Home) -> Parties:
    """Where the units stand, if any has moved."""
    before = {code: area.units for code, area in home.items() if area.units}
    waiting = together(before)
    placed: Parties = {}
    for area in home.values():
        area.units = Counter()
    while options := [Piece(unit, c) for unit in sorted(waiting) for c in home if home[c].room]:
        unit, code = game.ask(Deploy(player, options, before=before, placed=placed))
        waiting -= Counter([unit])
        home[code].units[unit] += 1
        placed[code] = home[code].units
    return dict(sorted(placed.items())) if placed != before else {}


def _keep_hero(game: Game, player: str, home: Home) -> None:
    holder, company = game.players[player], game.position.company(player)
    dealt, holder.other_hero = [*company, holder.other_hero], ""
    if len(company) == 1 and (first := company[dealt[0]]).area in home:
        kept = game.ask(KeepFirstHero(player, list(filter(None, dealt))))
        site = game.ask(PlaceFirstHero(player, _present_first(home, first.area), about=kept))
        if kept == dealt[0] and site != first.area:
            game.tell("S10", HeroMoved(player, kept, first.area, site, routed=False))
            first.area = site
        elif kept != dealt[0]:
            del game.heroes[dealt[0]]
            game.heroes[kept] = Hero(player, site, shown=first.shown, rewards=first.rewards)
            game.tell("S10", HeroJoined(player, kept, site, 0))
    return_heroes(game, [name for name in dealt if name and name not in game.heroes])


def _place_decoy(game: Game, player: str, home: Home) -> None:
    if len(decoys := [code for code, area in home.items() if area.rune == "decoy"]) == 1:
        options = [code for code in _present_first(home, decoys[0]) if home[code].rune]
        old, new = home[decoys[0]], home[game.ask(PlaceDecoy(player, options))]
        old.rune, new.rune = new.rune, old.rune

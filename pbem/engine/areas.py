"""Keeps an area lawful as units come and go (chapter A), and retreats them (chapter R)."""

from pbem.engine.game import Game
from pbem.engine.sightings import show_rune
from pbem.pack.terms import MOST_UNITS, Units
from pbem.reading.tables import counter
from pbem.rules.control import controller
from pbem.rules.decisions.units import Crowd, Retreat
from pbem.rules.events import realm, war
from pbem.rules.position import WILD, Area
from pbem.rules.questions import Question
from pbem.rules.retreat import able_to_cross, refuges


def settle(game: Game, code: str, keeper: str = "", contested: str = "") -> None:
    """Works out who controls the area now, and what becomes of allies left alone (A1 to A3).

    `keeper` is whoever brought the units there, if not the last controller. Nobody retreats into
    the `contested` area.
    """
    area = game.areas[code]
    before, keeper = area.owner, keeper or area.owner
    area.owner = controller(game.position, area, keeper)
    deserted = area.size and keeper in game.players and keeper != area.owner
    if deserted:
        game.tell("A3", realm.AlliesLost(keeper, code, area.everyone))
    if area.owner != before:
        game.tell("A1", realm.ControlChanged(code, area.owner, before))
        if area.owner and area.rune:
            show_rune(game, area.owner, code, "A6")
    if deserted and area.owner:
        retreat(game, WILD, code, clear(area), contested)


def give_up_stronghold(game: Game, player: str, code: str, rule: str, contested: str = "") -> None:
    """Its development goes with it, and so may the area."""
    game.areas[code].stronghold, game.areas[code].development = "", ""
    game.tell(rule, realm.StrongholdGivenUp(player, code))
    settle(game, code, contested=contested)


def clear(area: Area) -> Units:
    """Takes every unit out of the area."""
    units = area.everyone
    area.units, area.routed = counter(), counter()
    return units


def remove(area: Area, units: Units) -> None:
    """Of each kind, routed units go first: no owner would rather lose a standing one."""
    area.units, area.routed = area.units - (units - area.routed), area.routed - units


def thin_out(game: Game, player: str, code: str) -> None:
    """Destroys the units beyond eight (A4)."""
    area = game.areas[code]
    if excess := Crowd.down_to(MOST_UNITS, player, code, area.everyone, game.ask):
        remove(area, excess)
        game.tell("A4", realm.Crowded(player, code, excess))


def ask_where_to(game: Game, player: str, origin: str, units: Units) -> None:
    """Before a beaten army's retreat, if that has a choice."""
    if player != WILD and units and len(ways := refuges(game.position, player, origin, units)) > 1:
        game.stop(Question(kind="battle", players=[player], area=origin, units=units, refuges=ways))


def retreat(game: Game, player: str, origin: str, units: Units, contested: str = "") -> None:
    """Finds a place for units that have already left `origin`."""

    def perish(rule: str, lost: Units, reason: str) -> None:
        if lost:
            game.tell(rule, war.Perished(player, origin, lost, reason))

    rule = "R3" if player == WILD else "R1"
    options = [code for code in refuges(game.position, player, origin, units) if code != contested]
    if not options:
        perish(rule, units, "no-refuge")
        return
    to = game.ask(Retreat(player, options, origin, units=units))
    crossing = able_to_cross(game.position, player, origin, to, units)
    turned_away = Crowd.down_to(game.areas[to].room, player, to, crossing, game.ask)
    game.areas[to].routed += crossing - turned_away
    game.tell(rule, war.Retreated(player, origin, to, crossing - turned_away))
    perish("R2", units - crossing, "cannot-cross")
    perish("R2", turned_away, "no-room")
    settle(game, to, player)

"""Sets a battle on the map, and puts its outcome back (B8, B9)."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pbem.engine.areas import (
    ask_where_to,
    clear,
    give_up_stronghold,
    remove,
    retreat,
    settle,
)
from pbem.engine.decks import draw_tactics
from pbem.engine.game import Game
from pbem.engine.tactics import play_battle_tactics
from pbem.pack.terms import MOST_UNITS, Units
from pbem.rules.battle.decisions import BattleDecision
from pbem.rules.battle.field import Battle
from pbem.rules.battle.opening import draw_up, matchup
from pbem.rules.battle.rounds import CONQUER_BONUS, WALLS, fight
from pbem.rules.battle.sides import Side, units_of
from pbem.rules.control import controller
from pbem.rules.decisions.realm import GiveUpToHold, Raze
from pbem.rules.decisions.units import SendBack
from pbem.rules.economy import has_stronghold_left
from pbem.rules.events import Fact, war
from pbem.rules.position import WILD
from pbem.rules.questions import Question

T = TypeVar("T")


class _Map:
    """The game, as a battle's surroundings."""

    def __init__(self, game: Game, code: str) -> None:
        self.game, self.code = game, code
        self.tell: Callable[[str, Fact], None] | None = game.tell if game.keeps_record else None

    def ask(self, decision: BattleDecision[T]) -> T:
        return self.game.ask(decision)

    def retreat(self, player: str, units: Units) -> None:
        retreat(self.game, player, self.code, units)

    def draw_tactics(self, player: str, count: int) -> None:
        if player != WILD:
            draw_tactics(self.game, player, count, "U")

    def pieces_elsewhere(self, unit: str) -> int:
        return self.game.pack.units[unit].pieces - self.game.position.spare(unit)


def attack(game: Game, player: str, code: str, units: Units, conquering: bool) -> None:
    area = game.areas[code]
    if area.owner:
        defence = Question(kind="battle", players=[area.owner], area=code, attacker=player)
        game.stop(replace(defence, units=units.copy(), conquering=conquering))
    match = matchup(game.position, player, code, units, conquering)
    players = player, area.owner or WILD
    battle = draw_up(game.pack, match, game.fate, _Map(game, code), players, code)
    defender = battle.defender
    _name_the_shares(game, battle, conquering)
    began = war.BattleBegan(
        code, player, defender.player, units, area.units, area.routed, area.stronghold
    )
    game.tell("M10" if area.owner else "N1", began)
    clear(area)
    for side in (battle.attacker, defender):
        play_battle_tactics(game, battle, side)
    winner = fight(battle)
    _record_deeds(game, battle, winner)
    _settle_stronghold(game, battle, winner)
    _drive_off(game, code, battle.foe(winner), winner)
    area.units, area.routed = units_of(winner.standing), units_of(winner.routed)
    if excess := SendBack.down_to(MOST_UNITS, winner.player, code, area.everyone, game.ask):
        remove(area, excess)
        game.tell("B8", war.TooManyToStay(code, MOST_UNITS))
        retreat(game, winner.player, code, excess)
    settle(game, code, winner.player)


def _name_the_shares(game: Game, battle: Battle, conquering: bool) -> None:
    """Says what the opening bonuses and walls of `matchup` are made of."""
    for side, shares in battle.bonuses.items():
        shares += _boons(game, side.player, "valour")
    if state := game.areas[battle.area].stronghold:
        shares = battle.wall_shares
        shares.append(war.Share(kind="stronghold", name=state, amount=WALLS[state]))
        shares += _boons(game, battle.defender.player, "ramparts")
        shares += _boons(game, battle.attacker.player, "siegecraft", sign=-1)
        if game.players[battle.attacker.player].played[-1:] == ["conquer"]:
            amount = -CONQUER_BONUS if conquering else 0
            shares.append(war.Share(kind="conquer", name="conquer", amount=amount))


def _boons(game: Game, player: str, verb: str, sign: int = 1) -> list[war.Share]:
    if player == WILD:
        return []
    titles = [
        war.Share(kind="titles", name=title, amount=effect.amount or 1)
        for title in game.players[player].titles
        for effect in game.pack.titles[title].effects
        if effect.do == verb
    ]
    shares = titles + game.granted[player, verb]
    return [war.Share(kind=s["kind"], name=s["name"], amount=sign * s["amount"]) for s in shares]


def _record_deeds(game: Game, battle: Battle, winner: Side) -> None:
    for side in (battle.attacker, battle.defender):
        if side.player != WILD:
            foe = battle.foe(side)
            game.record_deed(side.player, "units-slain", foe.losses)
            if side is winner:
                game.record_deed(
                    side.player, "wilds-beaten" if foe.player == WILD else "battles-won"
                )


def _settle_stronghold(game: Game, battle: Battle, winner: Side) -> None:
    area = game.areas[battle.area]
    if winner is battle.attacker or (area.development == "defences" and not battle.has_defences):
        area.development = ""
    if area.stronghold and winner is battle.attacker:
        _capture(game, winner.player, battle.area)
    elif area.stronghold == "intact" and battle.attacker.standing:
        area.stronghold = "damaged"
        game.tell("B9", war.StrongholdDamaged(battle.area, winner.player))


def _capture(game: Game, player: str, code: str) -> None:
    position, razed = game.position, game.ask(Raze(player, [False, True], code))
    if not (razed or has_stronghold_left(position, player)):
        question = GiveUpToHold(player, [None, *sorted(position.strongholds(player))], code)
        if old := game.ask(question):
            give_up_stronghold(game, player, old, "B9", contested=code)
    replaced = not razed and has_stronghold_left(position, player)
    game.areas[code].stronghold = "damaged" if replaced else ""
    game.tell("B9", war.StrongholdFell(code, player, replaced, razed))


def _drive_off(game: Game, code: str, loser: Side, winner: Side) -> None:
    doomed = units_of(loser.routed, [fighter for fighter in loser.routed if fighter.routed_earlier])
    if doomed:
        game.tell("B8", war.Perished(loser.player, code, doomed, "routed-earlier"))
    area, units = game.areas[code], units_of(loser.everyone) - doomed
    # The winner is put on the map only afterwards (B8), but whoever is asked must see them there.
    area.units, area.routed = units_of(winner.standing), units_of(winner.routed)
    holder, area.owner = area.owner, controller(game.position, area, winner.player)
    ask_where_to(game, loser.player, code, units)
    area.owner = holder
    clear(area)
    retreat(game, loser.player, code, units)

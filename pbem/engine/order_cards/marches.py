"""Mobilize and Conquer (O2, O3, chapter M)."""

from collections import Counter

from pbem.engine.areas import ask_where_to, retreat, settle
from pbem.engine.battles import attack
from pbem.engine.game import Game
from pbem.engine.parleys import parley
from pbem.rules.decisions.units import ChooseMarch, Piece, StayBehind
from pbem.rules.events.orders import MarchTried
from pbem.rules.events.war import Marched
from pbem.rules.marching import LeftOut, March, Muster, muster, room_for
from pbem.rules.order_cards import Card, marches_allowed


def mobilize(game: Game, player: str, supremacy: bool) -> None:
    _campaign(game, player, "mobilize", supremacy)


def conquer(game: Game, player: str, supremacy: bool) -> None:
    _campaign(game, player, "conquer", supremacy)


def _campaign(game: Game, player: str, card: Card, supremacy: bool) -> None:
    left, happened, may_fight = marches_allowed(card, supremacy), False, True
    while march := game.ask(
        ChooseMarch(
            player,
            [None],
            card=card,
            supremacy=supremacy,
            marches_left=left,
            last_happened=happened,
            may_fight=may_fight,
        )
    ):
        mustered = muster(game.position, player, march, may_fight)
        happened = not mustered.bar
        room = room_for(game.position, player, march)
        while happened and room is not None and mustered.units.total() > room:
            leave_one_behind(game, player, march, mustered)
        report(game, player, march, mustered)
        if happened:
            left -= 1
            may_fight &= not _go(
                game, player, march, mustered, may_fight, card == "conquer" and supremacy
            )


def leave_one_behind(game: Game, player: str, march: March, mustered: Muster) -> None:
    """M9. The unit that M7 needs is not among the options while another could stay."""
    position, parties = game.position, mustered.parties
    options = [Piece(unit, origin) for origin, party in parties.items() for unit in sorted(party)]
    if game.areas[march.to].owner != player and position.own_units(mustered.units) == 1:
        options = [piece for piece in options if position.is_neutral(piece.unit)] or options
    unit, origin = game.ask(StayBehind(player, options, march.to, march=march, parties=parties))
    parties[origin] -= Counter([unit])
    if not parties[origin]:
        del parties[origin]
    for entry in mustered.left_out:
        if (entry["area"], entry["unit"], entry["reason"]) == (origin, unit, "no-room"):
            entry["count"] += 1
            return
    mustered.left_out.append(LeftOut(area=origin, unit=unit, count=1, reason="no-room"))


def report(game: Game, player: str, march: March, mustered: Muster) -> None:
    going = {} if mustered.bar else mustered.units
    tried = MarchTried(march.number, march.to, mustered.bar, going, mustered.left_out)
    game.whisper(player, "M8", tried)


def _go(
    game: Game, player: str, march: March, mustered: Muster, may_fight: bool, conquering: bool
) -> bool:
    """Carries the march out, and says whether there was a battle."""
    target, units = game.areas[march.to], mustered.units
    peaceful = target.welcomes(player)
    target.activated = [name for name in game.players if name in (*target.activated, player)]
    game.tell("M1", Marched(player, march.to, mustered.parties, token=True))
    for origin, party in mustered.parties.items():
        game.areas[origin].units -= party
    if peaceful:
        target.units += units
        settle(game, march.to, player)
    for origin in mustered.parties:
        settle(game, origin, contested=march.to)
    if peaceful or (
        target.is_wild and march.parley and parley(game, player, march.to, units, march.parley)
    ):
        return False
    if may_fight:
        attack(game, player, march.to, units, conquering)
    else:
        ask_where_to(game, player, march.to, units)
        retreat(game, player, march.to, units)
    return may_fight

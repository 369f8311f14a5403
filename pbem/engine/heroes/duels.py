"""Duels, between heroes or with a quest's foe (H5, H6)."""

from dataclasses import dataclass

from pbem.engine.game import Game
from pbem.engine.heroes.company import bury, is_slain, move_hero, reveal, use
from pbem.engine.heroes.powers import use_hero_powers
from pbem.pack.content import Face
from pbem.rules.decisions.heroes import HeroRetreat, Wield
from pbem.rules.events import heroes as told
from pbem.rules.heroes import DUEL_ROUNDS, Trait, hero_reach, traits
from pbem.rules.position import WILD


@dataclass
class _Duellist:
    name: str
    is_hero: bool
    life: int
    taken: int = 0
    armour_spent: int = 0
    drained: int = 0


def duel(game: Game, challenger: str, foe: str, foe_is_hero: bool) -> bool:
    """Says whether the challenger won."""
    hero = game.heroes[challenger]
    rival = game.heroes[foe].owner if foe_is_hero else WILD
    game.tell("H5", told.DuelBegan(hero.owner, challenger, rival, foe, hero.area))
    pair, winner = exchange_blows(game, challenger, foe, foe_is_hero)
    game.tell("H6", told.DuelEnded(winner.name if winner else "", foe_won=winner is pair[1]))
    _aftermath(game, pair, winner)
    return winner is pair[0]


def exchange_blows(
    game: Game, challenger: str, foe: str, foe_is_hero: bool
) -> tuple[tuple[_Duellist, _Duellist], _Duellist | None]:
    """The challenger and the foe as the last round leaves them, and the winner."""
    pair = _enter(game, challenger, True), _enter(game, foe, foe_is_hero)
    _wound(game, pair, [_aid(game, duellist, "first-strike") for duellist in pair])
    for number in range(1, DUEL_ROUNDS + 1):
        if all(duellist.life > 0 for duellist in pair):
            _round(game, pair, number)
    living = [duellist for duellist in pair if duellist.life > 0]
    # min() takes the first of equals, and H6 gives a tie to the defender.
    return pair, min(reversed(living), key=lambda duellist: duellist.taken, default=None)


def _enter(game: Game, name: str, is_hero: bool) -> _Duellist:
    if is_hero:
        return _Duellist(name, True, game.pack.heroes[name].health - game.heroes[name].damage)
    return _Duellist(name, False, game.pack.units[name].health)


def _traits(game: Game, duellist: _Duellist, *verbs: str) -> list[Trait]:
    return traits(game.position, duellist.name, *verbs) if duellist.is_hero else []


def _aid(game: Game, duellist: _Duellist, verb: str) -> int:
    return use(game, duellist.name, _traits(game, duellist, verb))


def _round(game: Game, pair: tuple[_Duellist, _Duellist], number: int) -> None:
    cards = game.fate.draw(len(pair))
    game.fate.discard(cards)
    faces = [game.pack.faces["circle"][card] for card in cards]
    game.tell("H5", told.DuelRound(number, cards, [face.text for face in faces]))
    blows = [_blow(game, duellist, face) for duellist, face in zip(pair, faces, strict=True)]
    _wound(game, pair, [max(0, b - f.routs) for b, f in zip(blows, faces[::-1], strict=True)])


def _blow(game: Game, duellist: _Duellist, face: Face) -> int:
    if face.routs:
        return _aid(game, duellist, "riposte")
    if not face.specials:
        return face.damage
    arms = {t.reward: t for t in _traits(game, duellist, "weapon", "drain")}
    if not arms:
        return 1
    hero = game.heroes[duellist.name]
    if (choice := game.ask(Wield(hero.owner, [None, *arms], hero.area, duellist.name))) is None:
        return 1
    reward, effect = arms[choice]
    reveal(game, duellist.name, reward)
    if effect.do == "weapon":
        return effect.amount
    duellist.drained = min(effect.amount, hero.damage)
    return 1


def _wound(game: Game, pair: tuple[_Duellist, _Duellist], blows: list[int]) -> None:
    """Both blows fall together."""
    taken = []
    for duellist, blow in zip(pair, blows[::-1], strict=True):
        taken.append(damage := blow - _soak(game, duellist, blow))
        duellist.taken += damage
        duellist.life -= damage - duellist.drained
        if duellist.is_hero:
            game.heroes[duellist.name].damage += damage - duellist.drained
        duellist.drained = 0
    if any(blows):
        game.tell("H5", told.DuelWounds(taken))


def _soak(game: Game, duellist: _Duellist, blow: int) -> int:
    """Each piece of armour is worn through before the next is revealed."""
    soaked, worn = 0, duellist.armour_spent
    for piece in _traits(game, duellist, "armour"):
        if (share := min(blow - soaked, piece.effect.amount - worn)) > 0:
            reveal(game, duellist.name, piece.reward)
            soaked += share
        worn = max(0, worn - piece.effect.amount)
    duellist.armour_spent += soaked
    return soaked


def _aftermath(game: Game, pair: tuple[_Duellist, _Duellist], winner: _Duellist | None) -> None:
    heir = winner.name if winner and winner.is_hero else ""
    for loser in (d.name for d in pair if d.is_hero and d is not winner):
        if is_slain(game, loser):
            bury(game, loser, heir)
        else:
            _flee(game, loser)
    if heir and pair[1].is_hero:
        game.record_deed(game.heroes[heir].owner, "duels-won")
    if heir:
        use_hero_powers(game, heir, "duel")


def _flee(game: Game, name: str) -> None:
    hero = game.heroes[name]
    hero.routed = True
    if options := sorted(set(hero_reach(game.position, name, steps=1)) - {hero.area}):
        move_hero(game, name, game.ask(HeroRetreat(hero.owner, options, hero.area, name)), "H6")
    else:
        game.tell("H6", told.HeroMoved(hero.owner, name, hero.area, hero.area, routed=True))

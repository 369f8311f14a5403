"""Strategize (O1): every step is judged on the position before the card, and all happen at once."""

from collections import Counter

from pbem.engine.areas import settle
from pbem.engine.decks import draw_tactics
from pbem.engine.game import Game
from pbem.engine.heroes.company import move_hero
from pbem.engine.order_cards.marches import leave_one_behind, report
from pbem.rules.decisions.units import ChooseMarch
from pbem.rules.economy import spaces
from pbem.rules.events.orders import Unmet
from pbem.rules.events.war import Marched
from pbem.rules.heroes import bar_to_step
from pbem.rules.marching import March, Muster, Parties, muster, together
from pbem.rules.words import Word

Steps = list[tuple[March, Muster]]


def strategize(game: Game, player: str, supremacy: bool) -> None:
    steps, strides = _gather(game, player)
    while _cancel_one(game, player, steps):
        pass
    made = [(march, mustered) for march, mustered in steps if not mustered.bar]
    for march, mustered in steps:
        if march.parties:
            report(game, player, march, mustered)
    for march, mustered in made:
        game.tell("O1", Marched(player, march.to, mustered.parties, token=False))
        for origin, party in mustered.parties.items():
            game.areas[origin].units -= party
    for march, mustered in made:
        game.areas[march.to].units += mustered.units
    # Targets first, so that allies driven from a rival's home do not retreat into one.
    touched = [march.to for march, _ in made] + [code for _, m in made for code in m.parties]
    holding = [code for code in touched if game.position.own_units(game.areas[code].everyone)]
    in_homes = [code for code in touched if code not in holding and game.areas[code].home]
    for code in dict.fromkeys(holding + [c for c in touched if c not in in_homes] + in_homes):
        settle(game, code, player)
    for hero, code in strides.items():
        move_hero(game, hero, code, "O1")
    if supremacy:
        draw_tactics(game, player, spaces(game.position, player)["tactics"], "O1")


def _gather(game: Game, player: str) -> tuple[Steps, dict[str, str]]:
    """The units' steps, and where each hero goes."""
    steps: Steps = []
    strides: dict[str, str] = {}
    happened = False
    stepped: Parties = {}
    while march := game.ask(
        ChooseMarch(
            player,
            [None],
            card="strategize",
            marches_left=1,
            last_happened=happened,
            stepped=stepped,
        )
    ):
        steps.append((march, mustered := muster(game.position, player, march, stepped=stepped)))
        if not mustered.bar:
            for origin, party in mustered.parties.items():
                stepped[origin] = stepped.get(origin, Counter()) + party
        happened = not mustered.bar
        for hero in march.heroes:
            if (
                bar := "stepped"
                if hero in strides
                else bar_to_step(game.position, player, hero, march.to)
            ):
                game.whisper(
                    player,
                    "O1",
                    Unmet("march.heroes", [Word("heroes", hero), Word("area", march.to)], bar),
                )
            else:
                strides[hero], happened = march.to, True
    return steps, strides


def _cancel_one(game: Game, player: str, steps: Steps) -> bool:
    """Mends the last-listed step that breaks M7 or A4. Those who stay may crowd another area."""
    live = [(march, mustered) for march, mustered in steps if not mustered.bar]
    for index, (march, mustered) in reversed(list(enumerate(steps))):
        if mustered.bar:
            continue
        target = game.areas[march.to]
        arriving = sum((other.units for step, other in live if step.to == march.to), Counter[str]())
        leaving = sum(other.parties.get(march.to, Counter()).total() for _, other in live)
        if target.owner != player and not game.position.own_units(arriving):
            steps[index] = march, mustered._replace(bar="allies-alone")
            return True
        if arriving.total() - leaving > target.room:
            leave_one_behind(game, player, march, mustered)
            if not together(mustered.parties):
                steps[index] = march, mustered._replace(bar="no-room")
            return True
    return False

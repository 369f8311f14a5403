"""What each verb of the realm's vocabulary does. Battle verbs are in `rules.battle.specials`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from pbem.engine.areas import remove, settle
from pbem.engine.decks import draw_quests, draw_tactics
from pbem.engine.game import Game
from pbem.engine.heroes import company
from pbem.engine.levies import enlist
from pbem.engine.runes import gain_rune
from pbem.engine.sightings import show_rune, show_to_all
from pbem.pack.content import Deck
from pbem.pack.effects import BOONS, VERBS, Aimed, Effect
from pbem.pack.terms import RESOURCES, Resource
from pbem.rules.aims import targets, unseen_near
from pbem.rules.decisions.cards import Aim, DiscardTactic
from pbem.rules.decisions.units import Desert, Scatter
from pbem.rules.economy import in_supply
from pbem.rules.events import cards as told
from pbem.rules.events.heroes import HeroWounded
from pbem.rules.events.realm import RuneFell
from pbem.rules.events.war import Share, SourceKind
from pbem.rules.measures import measure
from pbem.rules.missed_aims import why_no_targets
from pbem.rules.position import WILD
from pbem.rules.starfall import landing_place


class Act(NamedTuple):
    """One effect, on its way to happening. `hero` is the one whose power or quest it is."""

    game: Game
    player: str
    effect: Effect
    card: str
    deck: Deck
    rule: str
    hero: str
    target: str = ""

    def aim(self, what: Aimed, options: list[str], rival: str = "") -> str:
        return self.game.ask(
            Aim(
                self.player,
                options,
                about=self.card,
                deck=self.deck,
                what=what,
                effect=self.effect,
                rival=rival,
            ),
            self.rule,
        )

    def announce(self) -> None:
        self.game.tell(self.rule, told.Aimed(self.player, self.effect.do, self.target))

    def affected(self, player: str, code: str, units: Counter[str]) -> None:
        self.game.tell(self.rule, told.UnitsAffected(player, self.effect.do, code, units))


def perform(
    game: Game,
    player: str,
    effects: Iterable[Effect],
    card: str,
    deck: Deck,
    rule: str,
    hero: str = "",
) -> None:
    """An effect with nothing to aim at is passed over. A hero's are aimed where the hero is."""
    used: set[tuple[str, str]] = set()
    for effect in effects:
        act = Act(game, player, effect, card, deck, rule, hero)
        if aim := VERBS[effect.do].aim:
            options = targets(game.position, player, effect, hero)
            if effect.do == "scout":
                options = [code for code in options if ("scout", code) not in used]
            if not options:
                reason = why_no_targets(game.position, player, effect, hero)
                game.tell(rule, told.NothingToAimAt(player, aim, reason))
                continue
            act = act._replace(target=act.aim(aim, options))
            used.add((effect.do, act.target))
        VERB_ACTIONS[effect.do](act)


def _boon(act: Act) -> None:
    boons, verb = act.game.players[act.player].boons, act.effect.do
    boons[verb] = boons.get(verb, 0) + (act.effect.amount or 1)
    share = Share(kind=cast(SourceKind, act.deck), name=act.card, amount=act.effect.amount or 1)
    act.game.granted[act.player, verb].append(share)
    act.game.tell(act.rule, told.BoonGained(act.player, verb, act.effect.amount))


def _influence(act: Act) -> None:
    times = measure(act.game.position, act.player, act.effect.per) if act.effect.per else 1
    if times:
        act.game.gain_influence(act.player, act.effect.amount * times, act.rule)


def _dial(act: Act) -> None:
    act.game.move_dial(act.player, cast(Resource, act.target), act.effect.amount, act.rule)


def _discard(act: Act) -> None:
    game, hand = act.game, act.game.players[act.player].tactics
    for _ in range(min(act.effect.amount, len(hand))):
        question = DiscardTactic(act.player, sorted(set(hand)), about=act.card, deck=act.deck)
        hand.remove(card := game.ask(question, act.rule))
        game.fresh[act.player] -= Counter([card])
        game.position.discards.tactics.append(card)
        game.tell(act.rule, told.TacticDiscarded(act.player, card))


def _muster(act: Act) -> None:
    game, effect = act.game, act.effect
    if unit := effect.unit or game.pack.troops(game.players[act.player].faction, effect.shape):
        enlist(game, act.player, Counter({unit: effect.amount}), [act.target], act.rule)


def _desert(act: Act) -> None:
    area = act.game.areas[act.target]
    keep = max(0, area.size - act.effect.amount)
    remove(area, gone := Desert.down_to(keep, act.player, act.target, area.everyone, act.game.ask))
    act.affected(act.player, act.target, gone)
    settle(act.game, act.target)


def _scatter(act: Act) -> None:
    area = act.game.areas[act.target]
    victim, keep = area.owner or WILD, max(0, area.units.total() - act.effect.amount)
    routed = Scatter.down_to(keep, victim, act.target, area.units, act.game.ask)
    area.units, area.routed = area.units - routed, area.routed + routed
    act.affected(victim, act.target, routed)


def _rally(act: Act) -> None:
    area = act.game.areas[act.target]
    act.affected(act.player, act.target, area.routed)
    area.units, area.routed = area.everyone, Counter()


def _stir(act: Act) -> None:
    """Once the first player's share of the event has filled the areas, none is empty."""
    for code, area in act.game.areas.items():
        coming = Counter({act.effect.unit: min(act.effect.amount, area.room)})
        lair = area.is_empty and act.effect.resource in +area.yields
        if lair and (units := in_supply(act.game.position, coming)):
            area.units += units
            act.affected(WILD, code, units)


def _starfall(act: Act) -> None:
    """It happens once, however many players the event befalls."""
    game = act.game
    if act.card not in game.starfalls and (code := landing_place(game.position)):
        game.starfalls.add(act.card)
        game.areas[code].rune = "real"
        game.tell(act.rule, RuneFell(code))
        show_to_all(game, code)


def _work_on_stronghold(act: Act) -> None:
    act.game.areas[act.target].stronghold = "intact" if act.effect.do == "repair" else "damaged"
    act.announce()


def _lift_token(act: Act) -> None:
    act.game.areas[act.target].activated.remove(act.player)
    act.announce()


def _heal(act: Act) -> None:
    for name in act.game.position.company(act.player):
        company.heal(act.game, name, act.effect.amount, act.rule)


def _wound(act: Act) -> None:
    """It never kills: no order could have been given in time to prevent that."""
    game = act.game
    for name, hero in game.position.company(act.player).items():
        amount = min(act.effect.amount, game.pack.heroes[name].health - hero.damage - 1)
        if amount and game.areas[hero.area].owner != act.player:
            hero.damage += amount
            game.tell(act.rule, HeroWounded(act.player, name, amount))


def _scout(act: Act) -> None:
    act.announce()
    show_rune(act.game, act.player, act.target, act.rule)


def _survey(act: Act) -> None:
    for code in unseen_near(act.game.position, act.hero):
        _scout(act._replace(target=code, effect=Effect("scout")))


def _spy(act: Act) -> None:
    rival = act.game.players[act.target]
    seen = {"tactics": rival.tactics}
    if act.effect.do == "spy-plans":
        seen = {"quests": rival.quests, "objectives": [rival.objective] if rival.objective else []}
    act.announce()
    for deck, cards in seen.items():
        act.game.whisper(act.player, act.rule, told.CardsSeen(act.target, deck, cards, drawn=False))


def _raid(act: Act) -> None:
    resource = act.effect.resource or act.aim("resource", [*RESOURCES], rival=act.target)
    act.game.move_dial(act.target, cast(Resource, resource), -act.effect.amount, act.rule)


def _extort(act: Act) -> None:
    amount = min(act.effect.amount, act.game.players[act.target].influence)
    act.game.gain_influence(act.target, -amount, act.rule)
    act.game.gain_influence(act.player, amount, act.rule)


VERB_ACTIONS: dict[str, Callable[[Act], None]] = {
    **dict.fromkeys(BOONS, _boon),
    "influence": _influence,
    "dial": _dial,
    "tactics": lambda act: draw_tactics(act.game, act.player, act.effect.amount, act.rule),
    "discard": _discard,
    "quests": lambda act: draw_quests(act.game, act.player, act.effect.amount, act.rule),
    "rune": lambda act: gain_rune(act.game, act.player),
    "muster": _muster,
    "desert": _desert,
    "repair": _work_on_stronghold,
    "ruin": _work_on_stronghold,
    "sabotage": _work_on_stronghold,
    "rally": _rally,
    "lift-token": _lift_token,
    "reward": lambda act: company.draw_reward(act.game, act.target, act.rule),
    "train": lambda act: company.train(act.game, act.target, act.effect.amount, act.rule),
    "heal": _heal,
    "wound": _wound,
    "stir": _stir,
    "starfall": _starfall,
    "scout": _scout,
    "survey": _survey,
    "spy-hand": _spy,
    "spy-plans": _spy,
    "raid": _raid,
    "extort": _extort,
    "scatter": _scatter,
}

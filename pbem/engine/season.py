"""One season, from the event to the next season's card (Y1)."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.engine.claims import claim_objective, trade_rewards
from pbem.engine.game import Game, OnStop
from pbem.engine.heroes.powers import trade_shards, use_powers
from pbem.engine.order_cards import EFFECTS
from pbem.engine.season_cards import resolve_event
from pbem.engine.setup.remaking import remake_setup
from pbem.engine.sightings import forget_the_obvious, look_around
from pbem.engine.tactics import play_tactics
from pbem.engine.victory import GameOver, end_of_time, look_for_winner
from pbem.engine.year import close_season, open_season, season_effect
from pbem.reading.tables import copied
from pbem.rules.control import turn_order
from pbem.rules.decisions.realm import ChooseCard
from pbem.rules.events import Event
from pbem.rules.events.cards import BidsShown
from pbem.rules.events.heroes import DuelBegan, QuestTested
from pbem.rules.events.realm import CardBegan, CardNotReached
from pbem.rules.order_cards import Card, has_supremacy, in_hand
from pbem.rules.position import Position
from pbem.rules.questions import Question
from pbem.view.commander import Commander

_TELLING = (BidsShown, DuelBegan, QuestTested)
"""What a player would want to know before picking a card."""
Revealed = list[tuple[str, Card]]
"""Players and their cards, in the order of play."""


class Turn(NamedTuple):
    position: Position
    events: list[Event]


def play_season(
    position: Position,
    seed: bytes,
    commanders: Mapping[str, Commander],
    on_stop: OnStop | None = None,
) -> Turn:
    """A pure function of the position, the seed and the answers."""
    game = Game(copied(position), seed, position.next_turn, commanders)
    game.on_stop = on_stop or game.on_stop
    return play_out(game)


def play_out(game: Game, from_the_reveal: bool = False, unplayed: Revealed | None = None) -> Turn:
    """With `unplayed`, it goes on from a later moment, with the cards that are still to come."""
    try:
        if not from_the_reveal:
            before_the_cards(game)
        _play_the_cards(game, _reveal(game) if unplayed is None else list(unplayed))
    except GameOver as end:
        game.position.winner = end.winner
    close_season(game)
    forget_the_obvious(game)
    game.position.next_turn += 1
    if not game.position.winner:
        open_season(game)
    return Turn(game.position, game.events)


def before_the_cards(game: Game) -> None:
    remake_setup(game)
    look_around(game)
    game.cause = game.position.season
    resolve_event(game)
    trade_shards(game)
    look_for_winner(game)
    season_effect(game)
    trade_shards(game)
    look_for_winner(game)
    if any(isinstance(event.fact, _TELLING) for event in game.events):
        game.stop(Question(kind="card", players=game.position.in_play))


def _play_the_cards(game: Game, waiting: Revealed) -> None:
    armies, has_shifted = _armies(game), False
    try:
        while waiting:
            player, card = waiting.pop(0)
            if has_shifted and not game.players[player].out:
                game.stop(Question(kind="turn", players=[player]))
            _resolve(game, player, card)
            has_shifted = has_shifted or _armies(game) != armies
    finally:
        for player, card in waiting:
            game.tell("G1", CardNotReached(player, card))
    if game.position.next_turn == game.position.rules.last_turn:
        end_of_time(game)


def _armies(game: Game) -> object:
    """A battle always changes this, since its loser leaves or dies."""
    if not game.position.rules.ask:
        return None
    return [(area.units.copy(), area.routed.copy()) for area in game.areas.values()]


def _reveal(game: Game) -> Revealed:
    """Nobody's card enters the position until everybody has chosen."""
    game.cause = "reveal"
    chosen = {
        player: game.ask(ChooseCard(player, in_hand(game.players[player].played)))
        for player in game.position.in_play
    }
    for player, card in chosen.items():
        game.players[player].played.append(card)
    game.is_revealed = True
    return [(player, chosen[player]) for player in turn_order(game.position)]


def _resolve(game: Game, player: str, card: Card) -> None:
    game.cause, game.acting = f"{player}:{card}", player
    if game.players[player].out:
        game.tell("G4", CardNotReached(player, card))
        return
    supremacy = has_supremacy(card, game.players[player].played)
    game.tell("Y4", CardBegan(player, card, supremacy))
    play_tactics(game, player, "order")
    EFFECTS[card](game, player, supremacy or game.position.boon(player, "supremacy") > 0)
    use_powers(game, player, card)
    trade_shards(game)
    trade_rewards(game, player)
    claim_objective(game, player)
    look_for_winner(game)

"""Season cards: drawing one (Y2), its event (Y1), and bids (Y10)."""

from pbem.engine.effects import perform
from pbem.engine.game import Game
from pbem.pack.cards import SeasonCard
from pbem.rules.aims import payable_choices
from pbem.rules.control import precedence
from pbem.rules.decisions.cards import Bid, BreakTie, ChooseEffect
from pbem.rules.events.cards import BidsShown, EffectChosen, EventBegan
from pbem.rules.measures import affected_by


def draw_season_card(game: Game) -> None:
    position = game.position
    if position.rules.events and not position.season_card:
        for pile in (position.decks.seasons, position.discards.seasons):
            if timely := [c for c in pile if game.pack.seasons[c].season == position.season]:
                pile.remove(timely[0])
                position.season_card = timely[0]
                return


def resolve_event(game: Game) -> None:
    if not (name := game.position.season_card):
        return
    game.cause, card = "event", game.pack.seasons[name]
    players = [] if card.bid else affected_by(game.position, card)
    game.tell("Y1", EventBegan(name, players))
    for player in [_auction(game, name)] if card.bid else players:
        game.acting = player
        perform(game, player, card.effects, name, "seasons", "Y1")
        if card.choices:
            _choose(game, player, name, card)


def _choose(game: Game, player: str, name: str, card: SeasonCard) -> None:
    choice = game.ask(
        ChooseEffect(player, payable_choices(game.position, player, card), about=name)
    )
    game.tell("Y1", EffectChosen(player, choice))
    perform(game, player, card.choices[choice], name, "seasons", "Y1")


def _auction(game: Game, name: str) -> str:
    position = game.position
    bids = {
        player: game.ask(Bid(player, range(game.players[player].influence + 1), about=name))
        for player in position.in_play
    }
    for player, bid in bids.items():
        game.players[player].influence -= bid
    tied = [player for player, bid in bids.items() if bid == max(bids.values())]
    tied.sort(key=lambda player: precedence(position, player))
    winner, judge = tied[0], "nobody" if len(tied) > 1 else ""
    if judge and (judges := [p for p in position.in_play if position.boon(p, "break-ties")]):
        winner, judge = game.ask(BreakTie(judges[0], tied, about=name)), judges[0]
    game.tell("Y10", BidsShown(bids, winner, judge))
    return winner

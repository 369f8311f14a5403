"""Imagines a whole position from what one player knows of it."""

from dataclasses import replace
from functools import lru_cache

from pbem.pack.cards import Quest, Reward, Tactic
from pbem.pack.content import Deck, Pack
from pbem.reading.tables import copied, narrowed
from pbem.rules.holdings import whereabouts
from pbem.rules.position import Area, Hero, Piles, Player, Position
from pbem.view.view import View

BLANK = "?"
"""The card that stands for one whose face the viewer has not seen. Only an imagined pack has it."""


def imagined(view: View) -> Position:
    """The position is ready to be played, and shares nothing with the view.

    Every unseen reward, quest and tactics card is a blank, which counts but does nothing. A hidden
    rune token is what the viewer last saw there, or else a decoy.
    """
    position = narrowed(Position, view)
    position.pack = _with_blanks(view.pack)
    position.players = {name: _player(view, name) for name in view.players}
    position.heroes = {name: _hero(view, name) for name in view.heroes}
    position.areas = {code: _area(view, code) for code in view.areas}
    position.decks = Piles()
    position.discards = Piles(fate=view.discards.fate, heroes=view.discards.heroes)
    _fill_decks(position)
    return copied(position)


def glance(position: Position, player: str) -> View:
    """An imagined position, standing in for a view of itself. It has no secret to keep."""
    view = View.__new__(View)
    vars(view).update(vars(position), viewer=player, events=[])
    return view


@lru_cache(maxsize=4)
def _with_blanks(pack: Pack) -> Pack:
    return replace(
        pack,
        tactics={**pack.tactics, BLANK: Tactic(when="order", effects=[])},
        quests={**pack.quests, BLANK: Quest(area="")},
        rewards={**pack.rewards, BLANK: Reward()},
    )


def _player(view: View, name: str) -> Player:
    player = narrowed(Player, seen := view.players[name])
    player.tactics = _padded(seen.tactics, seen.tactics_count)
    player.quests = _padded(seen.quests, seen.quests_count)
    return player


def _hero(view: View, name: str) -> Hero:
    hero = narrowed(Hero, seen := view.heroes[name])
    hero.rewards = _padded(seen.rewards, seen.rewards_count)
    return hero


def _area(view: View, code: str) -> Area:
    area = narrowed(Area, seen := view.areas[code])
    area.rewards = _padded(seen.rewards, seen.rewards_count)
    if area.rune == "hidden":
        sightings = view.me.seen if view.viewer in view.players else {}
        area.rune = sightings[code].rune if code in sightings else "decoy"
    return area


def _fill_decks(position: Position) -> None:
    """A deck of blanks includes its discards, which would be shuffled in when it ran out."""
    pack, decks = position.pack, position.decks
    decks.fate = [card for card in pack.destinies if card not in position.discards.fate]
    known = {hero for _, hero in whereabouts(position, "heroes")}
    decks.heroes = [hero for hero in pack.heroes if hero not in known]
    in_play: dict[Deck, list[str]] = {
        "tactics": [card for card in pack.cards("tactics") if card != BLANK],
        "rewards": [card for card in pack.cards("rewards") if card != BLANK],
        "quests": [name for name, quest in pack.quests.items() if quest.area in position.areas],
    }
    for deck, cards in in_play.items():
        held = list(whereabouts(position, deck))
        decks.of(deck).extend([BLANK] * (len(cards) - len(held)))


def _padded(cards: list[str], count: int) -> list[str]:
    return cards + [BLANK] * (count - len(cards))

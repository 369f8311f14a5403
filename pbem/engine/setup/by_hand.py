"""The players choose their factions, and lay the map (S1, S3, S4, Q7)."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pbem.engine.game import Game, IllegalAnswer
from pbem.pack.content import City, Land
from pbem.pack.fitness import QUESTS_EACH
from pbem.rules.events.realm import HomeLaid, MapLifted, Seated, TileLaid
from pbem.rules.laying import Lands, Laying, area_of, laid
from pbem.rules.questions import Question, Step
from pbem.rules.setup_choices import MOST_MAPS, Choice, free_factions, pieces_held, room_for

Chooser = Callable[[Question, Game], Choice]
"""It may raise, to leave the set-up unfinished."""


class Hands:
    def __init__(self, game: Game, choose: Chooser) -> None:
        self._game, self._choose, self._asked = game, choose, 0

    def pick_factions(self, drawn: dict[str, int]) -> None:
        game = self._game
        for name, player in game.players.items():
            free = free_factions(game.position)
            player.faction = self._ask(name, "faction").faction if free[1:] else free[0]
            if player.faction not in free:
                raise IllegalAnswer(f"{name} chose {player.faction}")
            game.tell("S1", Seated(name, player.faction, drawn[name]))

    def lay_map(self) -> Lands | None:
        """None if they have run out of room too often. Either way, it leaves the table bare."""
        turns: list[tuple[str, Step]] = [(n, "tile") for n in [*self._game.players] * QUESTS_EACH]
        turns += [(name, "home") for name in self._game.players]
        for tries_left in reversed(range(MOST_MAPS)):
            lands = self._lay_in_turn(turns, tries_left)
            self._game.areas.clear()
            if lands:
                return lands
        return None

    def _lay_in_turn(self, turns: Iterable[tuple[str, Step]], tries_left: int) -> Lands:
        game, lands = self._game, dict[str, Land]()
        for name, step in turns:
            pieces = pieces_held(game.position, name, step)
            rooms = [(piece, room_for(game.position, piece, step)) for piece in pieces]
            if not any(room.places for _, room in rooms):
                game.tell("S4", MapLifted(name, is_final=not tries_left))
                return {}
            choice = self._ask(name, step)
            way = Laying(choice.lay, choice.side, choice.of, choice.rotation)
            if not (legal := [pair for pair in rooms if way in pair[1].places]):
                raise IllegalAnswer(f"{name} chose {way}")
            piece, room = legal[0]
            lands |= (added := laid(piece, way, lands))
            for code, land in added.items():
                # The cities are dealt once the map is whole (S9).
                game.areas[code] = area = area_of(land, City() if land.city else None)
                area.home = area.owner = name if step == "home" else ""
            if step == "home":
                game.tell("S4", HomeLaid(name, room.apart))
            else:
                game.tell("S3", TileLaid(name, game.pack.tile_of[way.lay]))
        return lands

    def _ask(self, name: str, step: Step) -> Choice:
        self._asked += 1
        question = Question(number=self._asked, kind="setup", players=[name], step=step)
        choice, player = self._choose(question, self._game), self._game.players[name]
        if choice.waive is not None:
            player.standing = replace(player.standing, waive=choice.waive)
        return choice

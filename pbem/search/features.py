"""What the strategist looks at in a position. It all comes from the pack, so any pack will do.

They use only arithmetic that every machine rounds alike: no powers, and no `sum` of fractions.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pbem.advice.worth import worths
from pbem.pack.content import Pack
from pbem.pack.terms import RESOURCES, SEASONS, TOP_OF_DIAL
from pbem.rules.battle.rounds import walls
from pbem.rules.marching import FAST_PACE, PACE
from pbem.rules.measures import measure
from pbem.rules.order_cards import CARDS, NUMBER
from pbem.rules.position import MOST_HEROES, Area, Position
from pbem.search.questing import rough_chance

# By the seasons that are left before winter: the chance of a Harvest, and that a crowd that is
# free to spread out does not.
_HARVESTS, _STAYS = (0, 0.4, 0.5, 0.6), (1, 0.7, 0.35, 0.2)


class Features(NamedTuple):
    """Of one player. Units are counted in plain triangles."""

    runes: float
    one_short: float
    two_short: float
    runes_at_risk: float
    """The sum of the chances that each would fall to an attack."""
    best_raid: float
    """The chance of taking the real rune that is easiest to take."""
    winning_raid: float
    pressure: float
    """Armies, the more the nearer they are to a rival's rune."""
    fed_units: float
    hungry_units: float
    """More than their areas will feed; the more, the nearer winter is."""
    largest_army: float
    food_yield: float
    other_yield: float
    food_dial: float
    other_dials: float
    areas: float
    cities: float
    strongholds: float
    developments: float
    rest_of_year: float
    """What the best cards left in hand would give."""
    influence: float
    richest: float
    richest_for_a_win: float
    tactics: float
    heroes: float
    questing: float
    wounds: float
    rewards: float
    rewards_to_trade: float
    shards: float
    titles: float
    champion: float
    valour: float
    tie_breaks: float
    objective: float
    objective_near: float


class _Tables(NamedTuple):
    might: dict[str, int]
    """In a battle, in hundredths."""
    worth: dict[str, int]
    tracks: dict[tuple[str, str], list[tuple[int, int, int]]]
    """By faction, dial and level: the worth of its units, and its influence and tactics."""


@lru_cache(maxsize=8)
def _tables(pack: Pack) -> _Tables:
    worth, tracks = worths(pack), {}
    for name, faction in pack.factions.items():
        for dial in RESOURCES:
            levels = (faction.spaces(dial, level) for level in range(TOP_OF_DIAL + 1))
            tracks[name, str(dial)] = [
                (
                    sum(worth.get(s, 0) for s in spaces),
                    spaces.count("influence"),
                    spaces.count("tactics"),
                )
                for spaces in levels
            ]
    return _Tables({unit: 80 + 5 * points // 8 for unit, points in worth.items()}, worth, tracks)


def victory(attack: int, defence: int) -> float:
    """A rough chance, from the might of each side."""
    ratio = (defence * 1.08 + 20) / attack if attack > 0 else 9.0
    squared = ratio * ratio
    return 1 / (1 + squared * squared * ratio)


def features_of(position: Position) -> dict[str, Features]:
    board = _Board(position)
    return {name: board.features(name) for name in board.realms}


class _Board:
    def __init__(self, position: Position) -> None:
        self.position, self.tables = position, _tables(position.pack)
        self.seasons_left = len(SEASONS) - SEASONS.index(position.season)
        self.realms: dict[str, dict[str, Area]] = {name: {} for name in position.in_play}
        self.armies: dict[str, dict[str, int]] = {name: {} for name in self.realms}
        self.real, might = [], self.tables.might
        for code, area in position.areas.items():
            if area.owner:
                self.realms[area.owner][code] = area
                if area.units:
                    total = sum([might[unit] * count for unit, count in area.units.items()])
                    self.armies[area.owner][code] = total
            if area.rune == "real":
                self.real.append(code)
        self.highest = {
            name: max([NUMBER[card] for card in position.players[name].played], default=0)
            for name in self.realms
        }
        self.valour = {name: position.boon(name, "valour") for name in self.realms}
        self.raids = {
            name: {c: self._raid(name, c) for c in self.real if c not in realm}
            for name, realm in self.realms.items()
        }

    def _raid(self, name: str, code: str) -> float:
        """The chance that the player would take the area with all who can get there."""
        position, might = self.position, self.tables.might
        crow = position.board.distances(code)
        if not (near := [origin for origin in self.armies[name] if crow[origin] <= FAST_PACE]):
            return 0.0
        areas, units, played = position.areas, position.pack.units, position.players[name].played
        target, crosses = areas[code], ["water"] if position.season == "winter" else []
        steps = position.board.steps(code, crosses, FAST_PACE, lambda c: areas[c].welcomes(name))  # type: ignore[arg-type]
        must_wait = name in target.activated or ("mobilize" in played and "conquer" in played)
        now = later = 0
        for origin in near:
            on_foot, area = steps.get(origin, 9), areas[origin]
            able = sum([
                might[unit] * count
                for unit, count in area.units.items()
                if (crow[origin] if units[unit].flying else on_foot)
                <= (FAST_PACE if units[unit].fast else PACE)
            ])  # fmt: skip
            later += able
            now += 0 if must_wait or name in area.activated else able
        if not later:
            return 0.0
        conquering = self.highest[name] < NUMBER["conquer"]
        guard = sum([might[unit] * count for unit, count in target.units.items()])
        guard += 160 * (walls(target.stronghold, conquering) + self.valour.get(target.owner, 0))
        guard += 300 * (target.development == "defences")
        bonus = 160 * self.valour[name]
        return max(victory(now and now + bonus, guard), 0.4 * victory(later + bonus, guard))

    def features(self, name: str) -> Features:
        position, realm = self.position, self.realms[name]
        player = position.players[name]
        mine = [code for code in self.real if code in realm]
        short = position.rules.runes_to_win - len(mine)
        at_risk = 0.0
        for code in mine:
            at_risk += max([raids.get(code, 0.0) for raids in self.raids.values()])
        best_raid = max(self.raids[name].values(), default=0.0)
        yields = {
            dial: min(TOP_OF_DIAL, sum([area.yields.get(dial, 0) for area in realm.values()]))
            for dial in RESOURCES
        }
        dials, harvest = player.dials, sum(yields.values())
        units, starving = self._mouths(name, yields["food"])
        strongholds = [area for area in realm.values() if area.stronghold]
        cities = sum([area.city is not None for area in realm.values()])
        lead = player.influence - max(
            [position.players[rival].influence for rival in self.realms if rival != name], default=0
        )
        richest = min(max(lead + 2, 0), 4) / 4
        heroes, questing, wounds, rewards, shards = self._company(name)
        cost, progress = position.boon(name, "trade-rewards"), self._progress(name)
        return Features(
            runes=len(mine),
            one_short=short <= 1,
            two_short=short <= 2,
            runes_at_risk=at_risk,
            best_raid=best_raid,
            winning_raid=best_raid * (short <= 1),
            pressure=self._pressure(name),
            fed_units=(units - starving) / 100,
            hungry_units=starving / 100,
            largest_army=max(self.armies[name].values(), default=0) / 150,
            food_yield=yields["food"],
            other_yield=yields["wood"] + yields["ore"],
            food_dial=dials["food"],
            other_dials=dials["wood"] + dials["ore"],
            areas=len(realm),
            cities=cities,
            strongholds=sum([5 if a.stronghold == "intact" else 4 for a in strongholds]) / 5,
            developments=sum([bool(area.development) for area in strongholds]),
            rest_of_year=self._rest_of_year(name, harvest, strongholds, cities, heroes) / 100,
            influence=min(player.influence, 10) + min(max(player.influence - 10, 0), 15) / 2,
            richest=richest,
            richest_for_a_win=richest * (short <= 1),
            tactics=min(len(player.tactics), 4) + max(len(player.tactics) - 4, 0) / 2,
            heroes=heroes,
            questing=questing,
            wounds=wounds,
            rewards=rewards,
            rewards_to_trade=min(rewards / cost, 2) if cost else 0,
            shards=shards,
            titles=len(player.titles),
            champion=bool(cost),
            valour=self.valour[name],
            tie_breaks=bool(position.boon(name, "break-ties")),
            objective=progress,
            objective_near=progress * progress * progress * progress,
        )

    def _mouths(self, name: str, food_yield: int) -> tuple[int, float]:
        """The worth of all the player's units, and of those that winter is likely to take."""
        player, worth, left = self.position.players[name], self.tables.worth, self.seasons_left - 1
        food = player.dials["food"]
        harvest = 0 if "harvest" in player.played or food_yield <= food else _HARVESTS[left]
        units, starving = 0, 0.0
        for area in self.realms[name].values():
            if size := area.size:
                present = [*area.units.items(), *area.routed.items()]
                units += (points := sum([worth[unit] * count for unit, count in present]))
                if size > food:
                    hungry = (1 - harvest) * (size - food) + harvest * max(0, size - food_yield)
                    stays = 1 if name in area.activated else _STAYS[left]
                    starving += stays * points * hungry / size
        return units, starving

    def _pressure(self, name: str) -> float:
        if not (prizes := [self.position.board.distances(code) for code in self.raids[name]]):
            return 0.0
        armies = self.armies[name].items()
        return sum([m // max(2, min([to[code] for to in prizes])) for code, m in armies]) / 75

    def _rest_of_year(
        self, name: str, harvest: int, strongholds: list[Area], cities: int, heroes: int
    ) -> int:
        """Played lowest first, every card above those already played has supremacy."""
        player = self.position.players[name]
        spaces = [self.tables.tracks[player.faction, d][player.dials[d]] for d in RESOURCES]
        levies = sorted([units for units, _, _ in spaces], reverse=True) if strongholds else [0, 0]
        plain_and_supreme = {
            "strategize": (90, 50 * sum([tactics for _, _, tactics in spaces])),
            "mobilize": (200, 110),
            "conquer": (180, 20),
            "harvest": (
                max(0, 50 * (harvest - player.dials.total())),
                sum([{"": 70, "defences": 0}.get(a.development, 90) for a in strongholds]),
            ),
            "recruit": (levies[0] * 7 // 10, levies[1] * 7 // 10),
            "rally-support": (140 * cities, 160 * (heroes < MOST_HEROES)),
            "acquire-power": (55 * sum([influence for _, influence, _ in spaces]), 80),
            "fortify": (110, 0),
        }
        gains = [
            plain + supreme * (NUMBER[card] > self.highest[name])
            for card in CARDS
            if card not in player.played
            for plain, supreme in [plain_and_supreme[card]]
        ]
        return sum(sorted(gains, reverse=True)[: self.seasons_left])

    def _company(self, name: str) -> tuple[int, float, float, int, float]:
        position, pack = self.position, self.position.pack
        quests, company = list(position.players[name].quests), position.company(name)
        questing = wounds = shards = 0.0
        rewards = 0
        for hero_name, hero in company.items():
            steps, carried = position.board.distances(hero.area), hero.shown + hero.rewards
            hopes = {
                quest: rough_chance(position, hero_name, card) * _soon(steps[card.area])
                for quest in quests
                for card in [pack.quests[quest]]
            }
            if hopes:
                quests.remove(best := max(hopes, key=hopes.__getitem__))
                questing += hopes[best]
            wounds += hero.damage / pack.heroes[hero_name].health
            rewards += len(carried)
            if count := sum([pack.rewards[card].when == "stronghold" for card in carried]):
                shards += count * _soon(_least(steps[c] for c in position.strongholds(name)))
        return len(company), questing, wounds, rewards, shards

    def _progress(self, name: str) -> float:
        position = self.position
        if not (objective := position.pack.objectives.get(position.players[name].objective)):
            return 0.0
        done = 1.0
        for what, wanted in objective.needs.items():
            done *= (min(measure(position, name, what), wanted) + 1) / (wanted + 1)
        return done


def _soon(steps: int) -> float:
    """A hero goes two steps a year, and a few more by Strategize."""
    return 1.0 if steps <= 2 else 2.2 / steps


def _least(steps: Iterable[int]) -> int:
    return min(steps, default=9)

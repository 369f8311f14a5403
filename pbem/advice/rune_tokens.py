"""What the face-down rune tokens can be, from all that one viewer has seen (A6, A7, O8, S8).

Tokens whose natures depend on each other make a *pool*, which lists each way that they may lie.
A way has a letter for each of the pool's areas, and a weight that takes every secret choice to be
as likely as any other. No way that could be the true one is ever dropped.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, product

from pbem.reading.fields import LARGEST_COUNT
from pbem.rules.events import Fact, campaign, facts, realm
from pbem.view.view import Pool, View

REAL, DECOY, NONE = "r", "d", "-"
_LETTERS = {"real": REAL, "decoy": DECOY, "hidden": REAL + DECOY, "": NONE}
_AT_HOME = ("rrd", "rdr", "drr")
_MOST_WAYS, _MOST_AREAS = 500, 40
"""A larger pool is broken up, which only forgets something."""

Ways = Mapping[str, int]


class Tokens:
    def __init__(self, pools: Iterable[Pool] = ()) -> None:
        self._pools = {code: pool for pool in pools for code in pool.areas}

    @property
    def pools(self) -> list[Pool]:
        return [pool for code, pool in sorted(self._pools.items()) if code == pool.areas[0]]

    def chance(self, code: str) -> float:
        """That the area holds a real rune."""
        return self.counts([code]).get(1, 0.0)

    def counts(self, codes: Collection[str]) -> dict[int, float]:
        """The chance of each number of real runes that these areas can hold."""
        total = {0: 1.0}
        for pool in {id(p): p for code in codes if (p := self._pools.get(code))}.values():
            places = [place for place, code in enumerate(pool.areas) if code in codes]
            weights: dict[int, int] = defaultdict(int)
            for way, weight in pool.ways.items():
                weights[[way[place] for place in places].count(REAL)] += weight
            whole = sum(weights.values())
            total = added(total, {n: weight / whole for n, weight in weights.items()})
        return total

    def follow(self, fact: Fact) -> None:
        match fact:
            case realm.RuneSeen(area=code, rune=rune):
                self._see(code, _LETTERS[rune])
            case realm.DecoyDiscarded(area=code):
                self._see(code, DECOY)
                self._put([code], [NONE])
            case realm.RuneGained(areas=codes) if codes:
                self._put(codes, [REAL + DECOY, DECOY + REAL] if codes[1:] else [REAL])
            case realm.RuneFell(area=code):
                self._put([code], [REAL])
            case realm.RunesMoved(areas=[one, other]):
                self._shuffle(one, other)
            case campaign.Amended():
                # The moderator may have turned any token that is out of sight.
                for pool in self.pools:
                    self._break_up(pool.areas, pool.ways, doubt=True)

    def look_at(self, view: View) -> None:
        """Takes in the position that the view's events have led to."""
        was_set_up = bool(facts(view.events, realm.Seated))
        homes = [[c for c, a in view.areas.items() if a.home == name] for name in view.players]
        for home in homes if was_set_up and not facts(view.events, campaign.Amended) else ():
            self._put(home, _AT_HOME)
        for code, area in view.areas.items():
            self._see(code, _LETTERS[area.rune])
        for home in homes if view.setup_open else ():  # S10: the decoy may yet be moved
            for pair in combinations([code for code in home if view.areas[code].rune], 2):
                self._shuffle(*pair)

    def _see(self, code: str, letters: str) -> None:
        if code not in self._pools and letters == NONE:
            return
        areas, ways = self._together([code])
        place = areas.index(code)
        left = {way: weight for way, weight in ways.items() if way[place] in letters}
        if left == ways and code in self._pools:
            return
        if left:
            self._keep(areas, left)
        else:  # it is a scenario's token, or the moderator's
            self._break_up(areas, ways, doubt=True)
            self._keep([code], dict.fromkeys(letters, 1))

    def _put(self, codes: Sequence[str], ways: Iterable[str]) -> None:
        for code in codes:
            areas, before = self._together([code])
            place = areas.index(code)
            rest = [other for other in range(len(areas)) if other != place]
            self._keep([areas[other] for other in rest], _only(before, rest))
        self._keep(codes, dict.fromkeys(ways, 1))

    def _shuffle(self, one: str, other: str) -> None:
        areas, ways = self._together([one, other])
        order = [areas.index({one: other, other: one}.get(code, code)) for code in areas]
        self._keep(areas, Counter(ways) + _only(ways, order))

    def _together(self, codes: Sequence[str]) -> tuple[list[str], Ways]:
        """One pool for all that these areas depend on."""
        areas: list[str] = []
        ways = {"": 1}
        for code in codes:
            if code not in areas:
                pool = self._pools.get(code) or Pool([code], {NONE: 1})
                areas += pool.areas
                pairs = product(ways.items(), pool.ways.items())
                ways = {a + b: a_weight * b_weight for (a, a_weight), (b, b_weight) in pairs}
        return areas, ways

    def _keep(self, areas: Sequence[str], ways: Ways) -> None:
        """An area that is certain leaves its pool."""
        unsure = [place for place in range(len(areas)) if len({way[place] for way in ways}) > 1]
        if len(ways) > _MOST_WAYS or len(unsure) > _MOST_AREAS:
            self._break_up(areas, ways, doubt=False)
            return
        for places in [unsure, *([place] for place in range(len(areas)) if place not in unsure)]:
            weights = _only(ways, places)
            most = max(weights.values())
            scaled = {way: max(1, LARGEST_COUNT * weights[way] // most) for way in sorted(weights)}
            pool = Pool([areas[place] for place in places], scaled)
            self._pools.update(dict.fromkeys(pool.areas, pool))
            if scaled.keys() == {NONE}:
                del self._pools[pool.areas[0]]

    def _break_up(self, areas: Sequence[str], ways: Ways, doubt: bool) -> None:
        for place, code in enumerate(areas):
            alone = _only(ways, [place])
            if doubt and alone.keys() != {NONE}:
                alone.update({REAL: 1, DECOY: 1})
            self._keep([code], alone)


def tokens_after(before: Iterable[Pool], view: View) -> Tokens:
    tokens = Tokens(before)
    for event in view.news:
        tokens.follow(event.fact)
    tokens.look_at(view)
    return tokens


def added(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    """The chances of the sum of two counts that have nothing to do with each other."""
    total: dict[int, float] = {}
    for (a, a_chance), (b, b_chance) in product(one.items(), other.items()):
        total[a + b] = total.get(a + b, 0.0) + a_chance * b_chance
    return total


def _only(ways: Ways, places: Sequence[int]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for way, weight in ways.items():
        weights["".join(way[place] for place in places)] += weight
    return weights

"""Where the player can march or step, and with whom."""

from collections import Counter
from collections.abc import Iterator

from pbem.orders.model import MOST_MARCHES
from pbem.pack.terms import MOST_UNITS
from pbem.reports.builder.controls import (
    Control,
    cards,
    group,
    number,
    option,
    pick,
    places,
    rank,
    section,
)
from pbem.reports.prospects import Prospects
from pbem.rules.heroes import bar_to_step
from pbem.rules.marching import MOST_PARLEY, Parties, arrivals
from pbem.rules.order_cards import MARCHING_CARDS, has_supremacy, in_hand, marches_allowed
from pbem.text.voice import Voice
from pbem.text.words import count, roster, spaced

_AIDS = ("haste", "cross-mountains", "cross-water", "lift-token", "rally")
_CLEARED = "if your first march clears the way"
_ODDS = [option(f"{percent}%", percent) for percent in range(40, 100, 10)]
_CONDITIONS = group(
    "March only if...",
    [
        pick("The odds are at least", "if.odds_at_least", _ODDS, "Any"),
        number("Enemies at most", "if.enemies_at_most", MOST_UNITS, exact=True),
        number("Arriving at least", "if.arriving_at_least", 3 * MOST_UNITS),
    ],
    folded=True,
)


class Marches:
    def __init__(self, voice: Voice, prospects: Prospects) -> None:
        self.voice, self.view, self.me = voice, voice.view, voice.view.viewer
        self.prospects, self.aid = prospects, prospects.only_with(*_AIDS)
        self.parts: list[Control] = []
        """An army can reach many areas. Its controls stand here once, and are cited by number."""
        self._numbers: dict[object, int] = {}

    def sections(self) -> Iterator[Control]:
        played = self.view.me.played
        hand = [card for card in MARCHING_CARDS if card in in_hand(played)]
        if "strategize" in hand:
            yield section(
                "Step",
                "march",
                [pick("Into which area?", "to", list(self._targets(stepping=True)))],
                cards=["strategize"],
                add={"label": "Add a step", "most": MOST_MARCHES},
            )
        lucky = bool(self.prospects.hoped.boon(self.me, "supremacy"))
        most = {card: marches_allowed(card, lucky or has_supremacy(card, played)) for card in hand}
        most = {card: marches for card, marches in most.items() if marches}
        if most and (targets := list(self._targets(False, twice=max(most.values()) > 1))):
            yield section(
                "March",
                "march",
                [pick("On which area?", "to", targets), _CONDITIONS],
                cards=list(most),
                add={"label": "Add a march", "most": most, "least": 1},
                instead={"label": "Add a fallback", "title": "Or else", "base": {"fallback": True}},
            )

    def _targets(self, stepping: bool, twice: bool = False) -> Iterator[Control]:
        view, me, voice = self.view, self.me, self.voice
        sure = arrivals(self.prospects.sure, me, stepping)
        hoped = arrivals(self.prospects.hoped, me, stepping) if self.aid else sure
        later = arrivals(self.prospects.hoped, me, stepping, cleared=hoped) if twice else hoped
        for code, area in view.areas.items():
            heroes = self._heroes(code) if stepping else []
            if not (code in later or heroes):
                continue
            layers = [reach.get(code, {}) for reach in (sure, hoped, later)]
            fields = [
                *(self._senders(origin, layers) for origin in later.get(code, {})),
                *filter(None, [rank("Heroes", "heroes", heroes)]),
                *filter(None, [] if stepping else self._terms(code)),
            ]
            holder = voice.who(area.owner) if area.owner else "wild" if area.is_wild else "empty"
            proviso = "" if heroes or code in sure else self.aid if code in hoped else _CLEARED
            yield option(
                f"{code} ({'yours' if area.owner == me else holder})",
                code,
                area=code,
                note=self._note(code) + f" You can get there {proviso}." * bool(proviso),
                fields=fields,
                needs=["from", "heroes"],
                lacking="Say who goes.",
                later=proviso == _CLEARED,
            )

    def _heroes(self, code: str) -> list[Control]:
        view, near = self.view, self.view.board.edges[code]
        company = [name for name, hero in view.company(self.me).items() if hero.area in near]
        able = cards(
            self.voice, "heroes", (n for n in company if not bar_to_step(view, self.me, n, code))
        )
        if able and (other := view.me.other_hero):
            able.append(option(f"{self.voice.hero(other)}, if taken instead", other))
        return able

    def _note(self, code: str) -> str:
        area = self.view.areas[code]
        facts = f"room for {count(area.room, 'unit')}"
        if not area.welcomes(self.me):
            guards = [roster(area.units), "a stronghold" * bool(area.stronghold)]
            facts = ", ".join(filter(None, guards)) or "no standing unit"
        return f"{self.voice.place(code)} has {facts}."

    def _senders(self, origin: str, layers: list[Parties]) -> int:
        sure, hoped, later = (parties.get(origin, Counter()) for parties in layers)
        ranks = tuple(
            (
                unit,
                present,
                "" if sure.get(unit) == present else self.aid if unit in hoped else _CLEARED,
            )
            for unit, present in later.items()
        )
        if (origin, ranks) not in self._numbers:
            self._numbers[origin, ranks] = len(self.parts)
            self.parts.append(self._army(origin, ranks))
        return self._numbers[origin, ranks]

    def _army(self, origin: str, ranks: tuple[tuple[str, int, str], ...]) -> Control:
        area = self.view.areas[origin]
        is_unwalled = area.home != area.owner and not area.stronghold
        counts = [
            number(
                spaced(unit).capitalize(),
                ["from", origin, unit],
                present,
                pool=f"{origin}/{unit}",
                hint=f"They can all go {proviso}." * bool(proviso),
                later=proviso == _CLEARED,
            )
            for unit, present, proviso in ranks
        ]
        return group(
            f"From {self.voice.place(origin)}" + ", held only by its units" * is_unwalled,
            counts,
            everyone={"key": ["from", origin], "value": "all"},
            later=all("later" in control for control in counts),
        )

    def _terms(self, code: str) -> Iterator[Control]:
        area = self.view.areas[code]
        if area.is_wild:
            hint = "Each point draws a card. With none, you fight."
            yield number("Influence to parley with", "parley", MOST_PARLEY, hint=hint)
        holder = "me" if area.owner == self.me else area.owner or "wild" * area.is_wild or "nobody"
        yield pick("If it has changed hands", "if.held_by", [option("Stay home", holder)], "Go on")
        if not area.welcomes(self.me):
            yield rank(
                "If beaten, retreat to", "retreat_to", places(sorted(self.view.board.edges[code]))
            )

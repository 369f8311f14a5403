"""Where the player can march or step, and with whom."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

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
    unit_count,
)
from pbem.reports.prospects import Prospects
from pbem.rules.heroes import bar_to_step
from pbem.rules.marching import MOST_PARLEY, Parties, arrivals
from pbem.rules.order_cards import MARCHING_CARDS, has_supremacy, in_hand, marches_allowed
from pbem.text.builder import march_labels as labels
from pbem.text.catalogue import Phrase
from pbem.text.grammar import commas, noted, paragraph
from pbem.text.voice import Voice
from pbem.text.words import roster, units

_AIDS = ("haste", "cross-mountains", "cross-water", "lift-token", "rally")
_Proviso = Literal["", "aid", "clearing"]
"""What a move depends on: nothing, a card's aid, or the first march's clearing the way."""


class Marches:
    def __init__(self, voice: Voice, prospects: Prospects) -> None:
        self.voice, self.view, self.me = voice, voice.view, voice.view.viewer
        self.prospects, self.aid = prospects, prospects.cards_granting(*_AIDS)
        self.parts: list[Control] = []
        """An army can reach many areas. Its controls stand here once, and are cited by number."""
        self._numbers: dict[object, int] = {}

    def sections(self) -> Iterator[Control]:
        played = self.view.me.played
        hand = [card for card in MARCHING_CARDS if card in in_hand(played)]
        if "strategize" in hand:
            yield section(
                labels.STEP(),
                "march",
                [pick(labels.STEP_WHERE(), "to", list(self._targets(stepping=True)))],
                cards=["strategize"],
                add={"label": labels.ADD_STEP(), "most": MOST_MARCHES},
            )
        lucky = bool(self.prospects.hoped.boon(self.me, "supremacy"))
        most = {card: marches_allowed(card, lucky or has_supremacy(card, played)) for card in hand}
        most = {card: marches for card, marches in most.items() if marches}
        if most and (targets := list(self._targets(False, twice=max(most.values()) > 1))):
            yield section(
                labels.MARCH(),
                "march",
                [pick(labels.MARCH_WHERE(), "to", targets), _conditions()],
                cards=list(most),
                add={"label": labels.ADD_MARCH(), "most": most, "least": 1},
                instead={
                    "label": labels.ADD_FALLBACK(),
                    "title": labels.FALLBACK(),
                    "base": {"fallback": True},
                },
            )

    def _targets(self, stepping: bool, twice: bool = False) -> Iterator[Control]:
        view, me = self.view, self.me
        sure = arrivals(self.prospects.sure, me, stepping)
        hoped = arrivals(self.prospects.hoped, me, stepping) if self.aid else sure
        later = arrivals(self.prospects.hoped, me, stepping, cleared=hoped) if twice else hoped
        for code in view.areas:
            heroes = self._heroes(code) if stepping else []
            if not (code in later or heroes):
                continue
            layers = [reach.get(code, {}) for reach in (sure, hoped, later)]
            fields = [
                *(self._senders(origin, layers) for origin in later.get(code, {})),
                *filter(None, [rank(labels.HEROES(), "heroes", heroes)]),
                *filter(None, [] if stepping else self._terms(code)),
            ]
            proviso = self._proviso(is_sure=bool(heroes) or code in sure, is_hoped=code in hoped)
            warning = self._warning(proviso, labels.REACHED_WITH, labels.REACHED_IF_CLEARED)
            yield option(
                noted(code, self._holder(code)),
                code,
                area=code,
                note=paragraph(self._note(code), warning),
                fields=fields,
                needs=["from", "heroes"],
                lacking=labels.NOBODY_GOES(),
                later=proviso == "clearing",
            )

    def _proviso(self, is_sure: bool, is_hoped: bool) -> _Proviso:
        if is_sure or (is_hoped and not self.aid):
            return ""
        return "aid" if is_hoped else "clearing"

    def _warning(self, proviso: _Proviso, aided: Phrase, cleared: Phrase) -> str:
        if proviso == "aid":
            return aided(cards=self.aid)
        return cleared() if proviso == "clearing" else ""

    def _holder(self, code: str) -> str:
        area = self.view.areas[code]
        if area.owner:
            return labels.YOURS() if area.owner == self.me else self.voice.who(area.owner)
        return labels.WILD() if area.is_wild else labels.EMPTY()

    def _heroes(self, code: str) -> list[Control]:
        view, near = self.view, self.view.board.edges[code]
        company = [name for name, hero in view.company(self.me).items() if hero.area in near]
        able = cards(
            self.voice, "heroes", (n for n in company if not bar_to_step(view, self.me, n, code))
        )
        if able and (other := view.me.other_hero):
            able.append(option(labels.OTHER_HERO(hero=self.voice.hero(other)), other))
        return able

    def _note(self, code: str) -> str:
        area, place = self.view.areas[code], self.voice.place(code)
        if area.welcomes(self.me):
            return labels.HAS_ROOM(place=place, units=units(area.room))
        if guards := commas([roster(area.units), labels.A_STRONGHOLD() if area.stronghold else ""]):
            return labels.HAS_GUARDS(place=place, guards=guards)
        return labels.HAS_NO_GUARD(place=place)

    def _senders(self, origin: str, layers: list[Parties]) -> int:
        sure, hoped, later = (parties.get(origin, Counter()) for parties in layers)
        ranks = tuple(
            (unit, present, self._proviso(sure.get(unit) == present, unit in hoped))
            for unit, present in later.items()
        )
        if (origin, ranks) not in self._numbers:
            self._numbers[origin, ranks] = len(self.parts)
            self.parts.append(self._army(origin, ranks))
        return self._numbers[origin, ranks]

    def _army(self, origin: str, ranks: tuple[tuple[str, int, _Proviso], ...]) -> Control:
        area = self.view.areas[origin]
        is_unwalled = area.home != area.owner and not area.stronghold
        heading = labels.FROM_UNWALLED if is_unwalled else labels.FROM
        counts = [
            unit_count(
                unit,
                ["from", origin, unit],
                present,
                pool=f"{origin}/{unit}",
                hint=self._warning(proviso, labels.ALL_GO_WITH, labels.ALL_GO_IF_CLEARED),
                later=proviso == "clearing",
            )
            for unit, present, proviso in ranks
        ]
        return group(
            heading(place=self.voice.place(origin)),
            counts,
            everyone={"key": ["from", origin], "value": "all"},
            later=all("later" in control for control in counts),
        )

    def _terms(self, code: str) -> Iterator[Control]:
        area = self.view.areas[code]
        if area.is_wild:
            hint = labels.PARLEY_HINT()
            yield number(labels.PARLEY(), "parley", MOST_PARLEY, hint=hint)
        unowned = "wild" if area.is_wild else "nobody"
        holder = "me" if area.owner == self.me else area.owner or unowned
        staying = [option(labels.STAY_HOME(), holder)]
        yield pick(labels.CHANGED_HANDS(), "if.held_by", staying, labels.GO_ON())
        if not area.welcomes(self.me):
            yield rank(labels.RETREAT(), "retreat_to", places(sorted(self.view.board.edges[code])))


def _conditions() -> Control:
    odds = [option(labels.PERCENT(number=percent), percent) for percent in range(40, 100, 10)]
    fields = [
        pick(labels.ODDS(), "if.odds_at_least", odds, labels.ANY_ODDS()),
        number(labels.ENEMIES(), "if.enemies_at_most", MOST_UNITS, exact=True),
        number(labels.ARRIVING(), "if.arriving_at_least", 3 * MOST_UNITS),
    ]
    return group(labels.CONDITIONS(), fields, folded=True)

"""The cards that could help this season, and the button that plays each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pbem.advice.foresight import blessed
from pbem.pack.effects import BOONS, Effect
from pbem.reports.builder.controls import Control, note
from pbem.reports.builder.tallies import Clause, Condition, all_of, at_least, below
from pbem.rules.aims import bar_to_playing, payable_choices, targets
from pbem.rules.measures import affected_by
from pbem.text.builder import aid_labels as labels
from pbem.text.catalogue import Phrase
from pbem.text.grammar import series
from pbem.text.voice import Voice
from pbem.text.words import spaced
from pbem.view.view import View

_MOST_COMBINED = 4


class Aid(NamedTuple):
    """A tactics card, or the event or one of its choices; perhaps aimed `at` an area."""

    tally: str
    name: str
    effects: tuple[Effect, ...]
    section: str
    choice: str = ""
    card: str = ""
    copy: int = 1
    at: str = ""

    @property
    def clause(self) -> Clause:
        return at_least(self.tally, self.copy)

    def aimed_at(self, code: str) -> "Aid":
        return self._replace(tally=f"{self.tally}@{code}", copy=1, at=code)


class Way(NamedTuple):
    """The position with some aids, and the clauses that hold with just those."""

    aids: tuple[Aid, ...]
    view: View
    clauses: list[Clause]


def event_aid(voice: Voice, choice: str = "") -> Aid:
    view = voice.view
    card, name = view.pack.seasons[view.season_card], voice.card(view.season_card, "seasons")
    if choice:
        name = labels.CHOICE(card=name, choice=spaced(choice))
        return Aid(f"event/{choice}", name, tuple(card.choices[choice]), "event", choice)
    if card.bid:
        return Aid("event", labels.WON(card=name), tuple(card.effects), "event")
    return Aid("event", name, tuple(e for e in card.effects if e.do not in BOONS), "event")


def tactic_aids(voice: Voice) -> Iterator[Aid]:
    for card, copies in Counter(voice.view.me.tactics).items():
        name, effects = voice.card(card, "tactics"), tuple(voice.pack.tactics[card].effects)
        for copy in range(1, copies + 1):
            yield Aid(f"tactic/{card}", name, effects, f"tactic/{card}/{copy}", "", card, copy)


class Aids:
    def __init__(self, voice: Voice, sure: View) -> None:
        self._voice, self._sure = voice, sure
        self._all = list(self._find())
        self.aimed = cache(self._aimed)
        self._offered: dict[Aid, int] = {}

    def _find(self) -> Iterator[Aid]:
        view, me = self._voice.view, self._voice.me
        event = view.pack.seasons.get(view.season_card)
        if event and me in affected_by(view, event):
            for choice in ("", *payable_choices(view, me, event)):
                yield event_aid(self._voice, choice)
        for aid in tactic_aids(self._voice):
            is_timely = view.pack.tactics[aid.card].when in ("order", view.season)
            if is_timely and bar_to_playing(view, me, aid.card) != "no-target":
                yield aid

    def granting(self, *verbs: str) -> list[Aid]:
        return [a for a in self._all if any(e.do in verbs and e.amount >= 0 for e in a.effects)]

    def _aimed(self, verb: str, code: str) -> list[Aid]:
        """Those that could do this to that area."""
        view = self._voice.view
        return [
            aid.aimed_at(code)
            for aid in self.granting(verb)
            if any(e.do == verb and code in targets(view, view.viewer, e) for e in aid.effects)
        ]

    def ways(self, *verbs: str) -> list[Way]:
        """Each set of the aids that grant these boons, from none to all."""
        aids, ways = self.granting(*verbs)[:_MOST_COMBINED], []
        for size in range(len(aids) + 1):
            for some in filter(_can_go_together, combinations(aids, size)):
                view = blessed(self._sure, self._voice.me, (e for a in some for e in a.effects))
                clauses = [a.clause if a in some else below(a.tally, a.copy) for a in aids]
                ways.append(Way(some, view, clauses))
        return ways

    def gate(self, sets: Sequence[Sequence[Aid]], wording: Phrase) -> Control:
        """For what takes all the aids of any one set."""
        needs: Condition = [[aid.clause for aid in some] for some in sets]
        return {"needs": needs, "hopes": [self.hope(sets, wording)]}

    def hope(self, sets: Sequence[Sequence[Aid]], wording: Phrase, *tallies: str) -> Control:
        """Names the cards that would help while these tallies hold, and offers to play them."""
        offers = self.offers(aid for some in sets for aid in some)
        needs = all_of(*tallies) if tallies else []
        return note(wording(cards=self.named(sets)), needs=needs, offers=offers)

    def named(self, sets: Iterable[Sequence[Aid]]) -> str:
        return series(dict.fromkeys(series(aid.name for aid in some) for some in sets), "or")

    def offers(self, aids: Iterable[Aid]) -> list[int]:
        """Their numbers among the `buttons`. Nobody can be offered the winning of a bid."""
        return [
            self._offered.setdefault(aid, len(self._offered))
            for aid in dict.fromkeys(aids)
            if aid.card or aid.choice or aid.at
        ]

    def buttons(self) -> list[Control]:
        return list(map(_button, self._offered))


def _can_go_together(aids: Sequence[Aid]) -> bool:
    held = {(aid.tally, aid.copy) for aid in aids}
    is_in_order = all(aid.copy == 1 or (aid.tally, aid.copy - 1) in held for aid in aids)
    return is_in_order and sum(bool(aid.choice) for aid in aids) < 2


def _button(aid: Aid) -> Control:
    order = {"card": aid.card, "choice": aid.choice, "at": [aid.at] if aid.at else ""}
    label = labels.BUTTONS[bool(aid.card), bool(aid.at)](card=aid.name, area=aid.at)
    return {
        "label": label,
        "section": aid.section,
        "order": {key: value for key, value in order.items() if value},
        "needs": [[below(aid.tally, aid.copy), at_least(aid.tally, aid.copy - 1)]],
    }

"""Where the player can march or step."""

from collections.abc import Iterable, Iterator

from pbem.orders.model import MOST_MARCHES
from pbem.pack.terms import MOST_UNITS
from pbem.reports.builder import contests
from pbem.reports.builder.area_remarks import remark_on
from pbem.reports.builder.armies import GOING, OWN, ROOM, STAYING, Armies, gate, heroes_for
from pbem.reports.builder.conditions import conditions, only_if
from pbem.reports.builder.controls import (
    Control,
    Field,
    group,
    note,
    number,
    option,
    pick,
    place,
    places,
    rank,
    section,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.routes import Route, Routes
from pbem.reports.builder.tallies import (
    ATTACKS,
    all_of,
    any_of,
    at_least,
    below,
    marched_on,
    playing,
)
from pbem.rules.battle.opening import matchup
from pbem.rules.economy import has_stronghold_left
from pbem.rules.order_cards import Card, has_supremacy, in_hand, marches_allowed
from pbem.text.builder import march_labels as labels
from pbem.text.builder.common_labels import DEFAULT, cannot_march
from pbem.text.builder.condition_labels import MORE
from pbem.text.grammar import commas, paragraph
from pbem.text.words import roster, units
from pbem.view.view import View

_ODDS, _ENEMIES, _HOSTILE, _COUNTING = "odds", "enemies", "hostile", "counting"
_OF_ONE_MARCH = (GOING, OWN, ROOM, STAYING, _ODDS, _ENEMIES, _HOSTILE, _COUNTING)


def march_sections(prospects: Prospects) -> Iterator[Control]:
    hand = in_hand(prospects.view.me.played)
    if "strategize" in hand:
        yield _steps(prospects)
    if cards := [card for card in hand if marches_allowed(card, False)]:
        yield from _Marches(prospects, cards).sections()


def _steps(prospects: Prospects) -> Control:
    view, routes = prospects.view, Routes(prospects, stepping=True)
    armies, targets = Armies(prospects, routes), []
    for code in (code for code, area in view.areas.items() if area.welcomes(prospects.me)):
        heroes, ways = heroes_for(prospects, code), routes.opening(code)
        if heroes or ways:
            fields = [
                note(_contents(prospects, code)),
                *armies.bound_for(code),
                prospects.parts.cite(heroes),
            ]
            barred = {} if heroes else gate(prospects, ways, labels.REACHED_WITH)
            target = place(code, remark=remark_on(prospects, code), fields=fields)
            targets.append(prospects.parts.gated(target, barred))
    return section(
        labels.MARCH(),
        "march",
        [_target(labels.STEP_WHERE(), targets), only_if(prospects, True) if targets else {}],
        id="step",
        needs=all_of(playing("strategize")),
        add={"label": labels.ADD_MARCH(), "most": MOST_MARCHES},
    )


def _target(label: str, targets: list[Field], **more: str) -> Control:
    more |= {"wanting": labels.NOBODY_GOES(), "exhausted": labels.NOBODY_LEFT()}
    return pick(label, "to", targets, "", wants=["from", "heroes"], **more)


class _Marches:
    def __init__(self, prospects: Prospects, cards: list[Card]) -> None:
        self._prospects, self._view, self._me = prospects, prospects.view, prospects.me
        self._cards, self._cite = cards, prospects.parts.cite
        self._lucky = prospects.aids.granting("supremacy")
        twice = any(marches_allowed(c, self._is_supreme(c) or bool(self._lucky)) > 1 for c in cards)
        self._routes = Routes(prospects, stepping=False, twice=twice)
        self._armies = Armies(prospects, self._routes)
        self._battle, self._shortfalls = (
            self._cite(contests.battle()),
            self._cite(_shortfalls(self._routes.to)),
        )

    def sections(self) -> Iterator[Control]:
        targets = list(filter(None, map(self._target, self._view.areas)))
        afresh = note("", sets=dict.fromkeys(_OF_ONE_MARCH, 0))
        where = _target(labels.MARCH_WHERE(), targets, legend=labels.FIGURES(), once=marched_on(""))
        fields = [
            afresh,
            note(self._pinned()),
            self._cite(where),
            self._cite(_conditions(self._prospects)),
        ]
        for card in self._cards:
            needs, sure = all_of(playing(card)), marches_allowed(card, self._is_supreme(card))
            if not targets:
                # Even a served page needs it, since a forecast says only that none is ordered.
                nobody = note(paragraph(labels.NO_TARGET(), self._pinned()), tone="warning")
                yield section(labels.MARCH(), "", [nobody], needs=needs)
                continue
            most = marches_allowed(card, True) if self._lucky else sure
            yield section(
                labels.MARCH(),
                "march",
                fields,
                needs=needs,
                add={"label": labels.ADD_MARCH(), "most": most, "least": 1},
                spare=self._spare(sure, most),
                instead={
                    "label": labels.ADD_FALLBACK(),
                    "title": labels.FALLBACK(title="{title}", leader="{leader}"),
                    "base": {"fallback": True},
                },
            )

    def _pinned(self) -> str:
        """Says so if every army is."""
        armies = [area for area in self._view.realm(self._me).values() if area.units]
        is_so = armies and all(self._me in area.activated for area in armies)
        return labels.PINNED() if is_so else ""

    def _is_supreme(self, card: Card) -> bool:
        boon = self._prospects.sure.boon(self._me, "supremacy")
        return bool(boon) or has_supremacy(card, self._view.me.played)

    def _spare(self, sure: int, most: int) -> Control:
        if most == sure:
            return {"after": sure, "note": note(labels.SPARE())}
        hope = self._prospects.aids.hope([(aid,) for aid in self._lucky], labels.SECOND_WITH)
        return {"after": sure, "unless": any_of(aid.clause for aid in self._lucky), "note": hope}

    def _target(self, code: str) -> Field:
        prospects, area = self._prospects, self._view.areas[code]
        is_hostile = not area.welcomes(self._me)
        is_full = not (is_hostile or area.room or code in prospects.home)
        if is_full or not (ways := self._routes.opening(code)):
            return {}
        army, odds = self._odds(code, ways) if is_hostile else (0, [])
        if is_hostile:
            sets = {_HOSTILE: 1, _ENEMIES: area.units.total(), STAYING: army}
        else:
            sets = {OWN: int(area.owner == self._me), ROOM: area.room}
        target = place(
            code,
            remark=remark_on(prospects, code),
            sets=sets if code not in prospects.home else sets | {ROOM: MOST_UNITS},
            gives={marched_on(code): 1} | ({ATTACKS: 1} if is_hostile else {}),
            fields=[
                note(_contents(prospects, code)),
                *map(self._cite, odds),
                *self._armies.bound_for(code),
                *self._terms(code),
            ],
        )
        return prospects.parts.gated(target, gate(prospects, ways, labels.REACHED_WITH))

    def _odds(self, code: str, ways: list[Route]) -> tuple[int, list[Control]]:
        """How many could attack by the easiest route, and a note of their chances."""
        view = self._prospects.sure
        if not (army := self._routes.everyone(code, ways[0])):
            return 0, []
        plain, conquering = (matchup(view, self._me, code, army, it) for it in (False, True))
        can_conquer = "conquer" in self._cards and self._is_supreme("conquer")
        matches = {
            card: conquering if card == "conquer" and can_conquer else plain for card in self._cards
        }
        notes = []
        for match in dict.fromkeys(matches.values()):
            tenths = contests.tenths_won(view.pack, match)
            notes.append(
                note(
                    labels.rough_odds(army.total(), tenths),
                    tone="odds",
                    offline=True,
                    needs=any_of(playing(card) for card in matches if matches[card] == match),
                    sets={_ODDS: 10 * tenths},
                    badge=labels.IN_TEN(number=tenths),
                )
            )
        return army.total(), notes

    def _terms(self, code: str) -> Iterator[Field]:
        area = self._view.areas[code]
        yield self._shortfalls
        if area.is_wild:
            yield self._prospects.shared(contests.parley)
        elif not area.welcomes(self._me):
            yield self._battle
            yield self._cite(_capture(self._view)) if area.stronghold else {}
        unowned = "wild" if area.is_wild else "nobody"
        holder = "me" if area.owner == self._me else area.owner or unowned
        staying = [option(labels.STAY_HOME(), [holder])]
        more = [self._cite(pick(labels.CHANGED_HANDS(), "if.held_by", staying, labels.GO_ON()))]
        if not area.welcomes(self._me):
            refuges = places(sorted(self._view.board.edges[code]))
            more.append(rank(labels.RETREAT(), "retreat_to", refuges))
        yield self._cite(group(labels.PRECAUTIONS(), more, folded=True))


def _capture(view: View) -> Control:
    policies = [option(labels.RAZE(), "always"), option(labels.HOLD(), "never")]
    fields = [pick(labels.STRONGHOLD(), "raze", policies, DEFAULT())]
    if not has_stronghold_left(view, view.viewer):
        fields.append(rank(labels.GIVE_UP(), "give_up", places(view.strongholds(view.viewer))))
    return group(labels.IF_CAPTURED(), fields, folded=True)


def _contents(prospects: Prospects, code: str) -> str:
    area = prospects.view.areas[code]
    if code in prospects.home:
        return ""
    if area.welcomes(prospects.me):
        return labels.HAS_ROOM(place=code, units=units(area.room))
    if guards := commas([roster(area.units), labels.A_STRONGHOLD() if area.stronghold else ""]):
        return labels.HAS_GUARDS(place=code, guards=guards)
    return labels.HAS_NO_GUARD(place=code)


def _shortfalls(targets: Iterable[str]) -> Control:
    again = any_of(at_least(marched_on(code), 2) for code in targets)
    remarks = [
        warning(cannot_march("has-token"), needs=again),
        warning(cannot_march("allies-alone"), needs=all_of(GOING, below(OWN, 1))),
        warning(labels.CROWDED(), needs=all_of(below(ROOM, 0), below(_HOSTILE, 1))),
        note(labels.NOT_EVERYONE(), tone="odds", offline=True, needs=all_of(GOING, STAYING)),
    ]
    return group("", remarks)


def _conditions(prospects: Prospects) -> Control:
    enemies = [
        number(
            labels.ENEMIES(),
            "enemies_at_most",
            3 * MOST_UNITS,
            exact=True,
            per={_ENEMIES: -1},
            sets={_COUNTING: 1},
        ),
        warning(labels.TOO_MANY_ENEMIES(), needs=all_of(_COUNTING, _ENEMIES)),
    ]
    arriving = [
        number(labels.ARRIVING(), "arriving_at_least", 3 * MOST_UNITS, per={GOING: -1}),
        warning(labels.TOO_FEW_ARRIVE(), needs=all_of(below(GOING, 0))),
    ]
    marks = [_wanted(prospects, percent) for percent in range(40, 100, 10)]
    odds = pick(labels.ODDS(), "odds_at_least", marks, labels.ANY_ODDS())
    others = group(MORE(), conditions(prospects, True), folded=True)
    fields = [odds, *enemies, *arriving, others]
    return group(labels.CONDITIONS(), fields, "if", folded=True)


def _wanted(prospects: Prospects, percent: int) -> Control:
    """A rough figure must clear the mark by a tenth, or the player is told that it may not."""
    near = _HOSTILE, at_least(_ODDS, percent)
    doubts = [[*near, STAYING], [*near, below(_ODDS, percent + 10)], [_HOSTILE, below(_ODDS, 1)]]
    remarks = [
        warning(labels.ODDS_TOO_LOW(), needs=all_of(_ODDS, below(_ODDS, percent))),
        warning(labels.ODDS_IN_DOUBT(), needs=doubts),
    ]
    shared = [prospects.parts.sharing(each, "kind", "text", "tone", "offline") for each in remarks]
    return option(labels.PERCENT(number=percent), percent, shared)

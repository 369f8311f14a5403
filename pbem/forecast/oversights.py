"""Warnings of orders that are valid, but will not do what their author seems to mean."""

from collections.abc import Mapping
from typing import Any

from pbem.forecast.comments import left_in_comments
from pbem.forecast.rehearsal import Branch
from pbem.forecast.waste import wasted_chances
from pbem.orders.answering.hero_orders import bar_to_errand
from pbem.orders.model import OF_THE_CARD, Orders
from pbem.orders.replies.known import Known
from pbem.orders.unused import unused_orders
from pbem.reading.document import Document
from pbem.reading.problems import KeyPath, Problem, problem
from pbem.reading.spelling import meanings
from pbem.rules.aims import bar_to_playing
from pbem.rules.events import facts
from pbem.rules.events.cards import BidsShown
from pbem.rules.events.orders import HeroPassedOver, Unmet
from pbem.rules.events.realm import CardBegan, Redeployed
from pbem.text.problems import cause_and_fix
from pbem.text.voice import Voice

_Placed = Mapping[str, Mapping[str, int]]


class Oversights:
    """It gathers the warnings, each at its place in the order file."""

    def __init__(self, orders: Orders, voice: Voice, document: Document, under: str = "") -> None:
        """`under` is the table that holds the card and its tables, if any does."""
        self._orders, self._voice, self._view = orders, voice, voice.view
        self._document, self._under = document, under
        self.warnings: list[Problem] = []
        self.of_the_season: list[Problem] = []
        """Those of them that are about a table which serves with either card."""

    def warn(self, path: KeyPath, warning: Problem, is_sure: bool = True) -> None:
        """What is not sure happens on the branch that is told, but not on every one."""
        if not is_sure:
            warning = problem("but-for-luck", cause=cause_and_fix(warning).cause)
        self.warnings.append(self._document.locate(self._placed(path), warning))
        if path[0] not in ("card", "standing", *OF_THE_CARD):
            self.of_the_season.append(self.warnings[-1])

    def _placed(self, path: KeyPath) -> KeyPath:
        return [self._under, *path] if self._under and path[0] in ("card", *OF_THE_CARD) else path

    def check_season(self, branches: list[Branch]) -> None:
        placed = self._set_up(branches[0])
        self._check_setup(placed)
        self._check_runes(branches)
        self._check_fallbacks(branches[0])
        for shown in facts(branches[0].after.events, BidsShown):
            if (self._orders.event.bid or 0) > shown.bids[self._voice.me]:
                self.warn(["event", "bid"], problem("bid-too-high"))
        for unmet, is_sure in self._not_met(branches):
            if shortfall := self._shortfall(unmet, placed):
                self.warn(["setup", "place", unmet.value[0]], shortfall)
            else:
                self._warn_of_unmet(unmet, is_sure)
        for path, warning in wasted_chances(self._orders, branches[0], self._voice):
            self.warn(path, warning)

    def _not_met(self, branches: list[Branch]) -> list[tuple[Unmet, bool]]:
        """The orders that fail on the branch that is told, and whether each does on all.

        A rival's bid or card is no long shot, so an order that provides for it is excused. A branch
        on which the game ends before the player's card excuses nothing.
        """

        def is_whole(branch: Branch) -> bool:
            return any(
                card.player == self._voice.me for card in facts(branch.after.events, CardBegan)
            )

        def order_of(unmet: Unmet) -> tuple[object, ...]:
            return self._path_of(unmet), unmet.value[:1]

        def bid_of(branch: Branch) -> object:
            return [s.winner for s in facts(branch.after.events, BidsShown)], branch.notes.reveals

        branches = list(filter(is_whole, branches)) or branches
        first, *others = (
            [*facts(branch.after.events, Unmet), *unused_orders(self._orders, branch.after)]
            for branch in branches
        )
        elsewhere = [list(map(order_of, unmets)) for unmets in others]
        found = []
        for unmet in first:
            pairs = zip(branches[1:], elsewhere, strict=True)
            meeting = [branch for branch, orders in pairs if order_of(unmet) not in orders]
            if all(bid_of(branch) == bid_of(branches[0]) for branch in meeting):
                found.append((unmet, not meeting))
        return found

    def _set_up(self, branch: Branch) -> _Placed:
        """The units of each home area after the set-up, if there is one."""
        view = self._view
        if not view.setup_open:
            return {}
        moves = [r for r in facts(branch.after.events, Redeployed) if r.player == view.viewer]
        before = {
            code: a.units for code, a in view.realm(view.viewer).items() if a.home == view.viewer
        }
        return moves[0].parties if moves and moves[0].parties else before

    def _check_setup(self, placed: _Placed) -> None:
        """Finds an area with more units than were asked for. One with fewer is an unmet order."""
        for code, wanted in self._orders.setup.place.items():
            there, path = placed.get(code, {}), ["setup", "place", code]
            if extra := {u: there[u] - n for u, n in wanted.items() if there.get(u, 0) > n}:
                self.warn(path, problem("setup-surplus", area=code, units=extra))
            if kept := {u: there[u] for name in self._zeros(path) for u in meanings(name, there)}:
                self.warn(path, problem("setup-zero", area=code, units=kept))

    def _zeros(self, path: list[str]) -> list[str]:
        """The names that a table gives a count of 0, as typed. The reader drops them."""
        table: Any = self._document.data
        for key in path:
            found = meanings(key, table)
            if not found or not isinstance(table := table[found[0]], dict):
                return []
        return [name for name, count in table.items() if count in (0, "0")]

    def _shortfall(self, unmet: Unmet, placed: _Placed) -> Problem | None:
        """A count of the set-up that is met in part does not come to nothing."""
        if unmet.key != "setup.place":
            return None
        there = placed.get(area := str(unmet.value[0]), {})
        asked = {u: n for u, n in self._orders.setup.place[area].items() if there.get(u, 0) < n}
        if not (units := {u: there[u] for u in asked if there.get(u)}):
            return None
        return problem("setup-shortfall", area=area, asked=asked, units=units, reason=unmet.reason)

    def _check_runes(self, branches: list[Branch]) -> None:
        """Any branch will do: the one that is told may rest on a battle at long odds."""
        gaining = [branch for branch in branches if branch.notes.runes]
        if astray := [branch for branch in gaining if self._stray_runes(branch)]:
            causes: list[KeyPath] = [
                ["standing", "hide_real"],
                ["standing", "hide_in"],
                ["event", "bid"],
            ]
            path = next((p for p in causes if self._document.depth_of(p) == len(p)), ["card"])
            for warning in self._stray_runes(astray[0], len(astray) == len(gaining)):
                self.warn(path, warning)

    def _stray_runes(self, branch: Branch, is_certain: bool = True) -> list[Problem]:
        realm, warnings = branch.after.realm(self._voice.me), []
        for places in branch.notes.runes:
            if not places:
                warnings.append(problem("rune-has-no-place"))
            elif outside := sorted(code for code in places if code not in realm):
                is_sure = is_certain and len(outside) == len(places)
                warnings.append(problem("rune-outside-realm", areas=outside, is_sure=is_sure))
        return warnings

    def _check_fallbacks(self, branch: Branch) -> None:
        marches, heroes = self._orders.march, self._orders.hero
        if marches and marches[0].fallback:
            self.warn(["march", 0, "fallback"], problem("first-march-is-fallback"))
        passed_over = facts(branch.after.events, HeroPassedOver)
        for index, order in enumerate(heroes):
            number = [each.name for each in heroes[: index + 1]].count(order.name)
            if order.fallback and number == 1:
                self.warn(["hero", index, "fallback"], problem("first-errand-is-fallback"))
            is_spare = HeroPassedOver(order.name, number, "hero-not-needed") in passed_over
            if is_spare and (bar := bar_to_errand(order, self._view)):
                self.warn(["hero", index], problem("fallback-barred", reason=bar))

    def check_file(self, known: Known) -> None:
        """Finds what needs no rehearsal."""
        document = self._document
        if document.form and (line := document.line_after(document.form[-1])):
            self.warnings.append(problem("below-the-form").at(document.name, line))
        self.warnings += left_in_comments(document, known)

    def forgets_title(self) -> bool:
        if self._orders.card != "acquire-power" or self._orders.acquire_power.title:
            return False
        return bool(self._commented_out("acquire-power"))

    def _warn_of_unmet(self, unmet: Unmet, is_sure: bool) -> None:
        table = unmet.key.partition(".")[0]
        # A card that is kept for another turn of events is no oversight.
        if self._rests_on_rivals(unmet) or (table == "tactic" and not is_sure):
            return
        reason = self._why_kept(unmet.value[0], unmet.reason) if table == "tactic" else unmet.reason
        names = list(map(self._voice.name, unmet.value))
        if reason in ("no-marches", "nothing-ordered") and (line := self._commented_out(table)):
            warning = problem("heading-commented-out", names=names, reason=reason)
            self.warnings.append(warning.at(self._document.name, line))
        elif reason in ("no-marches", "nothing-ordered") and self._under:
            heading = f"[[{self._under}.march]]" if table == "march" else f"[{self._under}.{table}]"
            self.warn(["card"], problem("second-card-idle", reason=reason, heading=heading))
        else:
            placed = self._placed([table])
            is_given = self._document.depth_of(placed) == len(placed)
            path = self._path_of(unmet) if is_given else ["card"]
            self.warn(path, problem("comes-to-nothing", names=names, reason=reason), is_sure)

    def _rests_on_rivals(self, unmet: Unmet) -> bool:
        """In a rehearsal they neither attack nor bid."""
        view = self._view
        if unmet.key.partition(".")[0] == "tactic":
            return view.pack.tactics[unmet.value[0]].when in ("battle", "defence")
        return unmet.key == "event.tie_to" and bool(view.boon(view.viewer, "break-ties"))

    def _path_of(self, unmet: Unmet) -> KeyPath:
        table, *keys = unmet.key.split(".")
        named = {
            "hero": [order.name for order in self._orders.hero],
            "tactic": [order.card for order in self._orders.tactic],
        }
        if unmet.value and unmet.value[0] in named.get(table, ()):
            places = [place for place, name in enumerate(named[table]) if name == unmet.value[0]]
            # Of a hero's orders, only the last can fail: the others give way to it.
            return [table, places[-1 if table == "hero" else 0], *keys]
        if unmet.key == "march.heroes" and unmet.value:
            marches = [(unmet.value[0] in order.heroes, order.to) for order in self._orders.march]
            return [table, marches.index((True, unmet.value[1])), *keys]
        return [table, *keys]

    def _why_kept(self, card: str, reason: str) -> str:
        view, when = self._view, self._view.pack.tactics[card].when
        if when == "summer" and view.season != "summer":
            return "summer-card"
        if reason != "no-occasion":
            return reason
        if when == "attack":
            return "no-such-attack"
        return bar_to_playing(view, view.viewer, card) or "no-target"

    def _commented_out(self, table: str) -> int:
        """The line of a heading that is still behind its #, or 0."""
        lines = enumerate(self._document.typed.split("\n"), 1)
        table = ".".join(map(str, self._placed([table])))
        return next((n for n, line in lines if line.strip("#>[] \t") == table and "#" in line), 0)

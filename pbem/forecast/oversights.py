"""Warnings of orders that are valid, but will not do what their author seems to mean."""

from pbem.forecast.comments import left_in_comments
from pbem.orders.model import Orders
from pbem.orders.replies.known import Known
from pbem.reading.document import Document
from pbem.reading.problems import KeyPath, Problem, problem
from pbem.rules.aims import bar_to_playing
from pbem.rules.events.orders import Unmet
from pbem.text.voice import Voice


class Oversights:
    """It gathers the warnings, each at its place in the order file."""

    def __init__(self, orders: Orders, voice: Voice, document: Document) -> None:
        self._orders, self._voice, self._view = orders, voice, voice.view
        self._document = document
        self.warnings: list[Problem] = []

    def warn(self, path: KeyPath, warning: Problem) -> None:
        self.warnings.append(self._document.locate(path, warning))

    def check_bid(self, made: int) -> None:
        if (self._orders.event.bid or 0) > made:
            self.warn(["event", "bid"], problem("bid-too-high"))

    def check_file(self, known: Known) -> None:
        """Finds what needs no rehearsal."""
        marches, document = self._orders.march, self._document
        if marches and marches[0].fallback:
            self.warn(["march", 0, "fallback"], problem("first-march-is-fallback"))
        if document.form and (line := document.line_after(document.form[-1])):
            self.warnings.append(problem("below-the-form").at(document.name, line))
        self.warnings += left_in_comments(document, known)

    def forgets_title(self) -> bool:
        if self._orders.card != "acquire-power" or self._orders.acquire_power.title:
            return False
        return bool(self._commented_out("acquire-power"))

    def unmet(self, unmet: Unmet) -> None:
        if self._rests_on_rivals(unmet):
            return
        table = unmet.key.partition(".")[0]
        reason = self._why_kept(unmet.value[0], unmet.reason) if table == "tactic" else unmet.reason
        names = list(map(self._voice.name, unmet.value))
        if reason in ("no-marches", "nothing-ordered") and (line := self._commented_out(table)):
            warning = problem("heading-commented-out", names=names, reason=reason)
            self.warnings.append(warning.at(self._document.name, line))
        else:
            path = ["card"] if self._document.get(table) is None else self._path_of(unmet)
            self.warn(path, problem("comes-to-nothing", names=names, reason=reason))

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
            return [table, named[table].index(unmet.value[0]), *keys]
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
        return next((n for n, line in lines if line.strip("#>[] \t") == table and "#" in line), 0)

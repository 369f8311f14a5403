"""Briefings for stored turns, each of which rests on what its reader knew the turn before."""

from contextlib import suppress
from functools import cache

from pbem.advice.rune_tokens import tokens_after
from pbem.campaign.issued import issued_report
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.folder import Folder
from pbem.engine.views import view_of
from pbem.reading.problems import Refusal
from pbem.text.languages import spoken_to
from pbem.view.view import Pool, View


class Recollection:
    """What each viewer knew of the rune tokens. A report carries it on to the next."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._turns = folder, folder.by_turn
        self._save, self._events = cache(folder.save), cache(folder.events)

    def before(self, turn: int, viewer: str) -> list[Pool]:
        """Format 1's reports did not say, so then it is worked out from the set-up on."""
        # A scenario's first season follows turn 0, whatever its number.
        if not (earlier := [number for number in self._turns if number < turn]):
            return []
        entry = self._turns[max(earlier)]
        if "tokens" in (report := issued_report(self._folder, entry, viewer)):
            return [Pool(**pool) for pool in report["tokens"]]
        with suppress(Refusal):  # what a damaged turn showed is forgotten
            view = view_of(self._save(entry).position, viewer, self._events(entry))
            return tokens_after(self.before(entry.turn, viewer), view).pools
        return []


def brief(folder: Folder, entry: Entry, view: View) -> View:
    """Gives the view the briefing that was issued with it in its language, or one made now."""
    report = issued_report(folder, entry, view.viewer)
    if "briefing" in report and report.get("language") == view.language:
        view.briefing, view.further = report["briefing"], report.get("further", [])
    else:
        from pbem.briefing import add_briefing

        with spoken_to(view):
            add_briefing(view, Recollection(folder).before(entry.turn, view.viewer))
    return view

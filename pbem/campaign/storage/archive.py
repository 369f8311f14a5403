"""Finds the entries of a game's archive. Their names alone say which is the present.

An *entry* is a folder with a save, events, reports and a record: a turn, or a correction.
"""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pbem.campaign.storage.accents import located
from pbem.reading.problems import Refusal

UNSETTLED = "unsettled"
"""A file in a correction that has taken effect, but has still to move turns or orders."""

_CORRECTION = re.compile(r"([0-9]+)-(rollback|amendment|seat)-at-turn-([0-9]+)")

_QUESTION = re.compile(r"([0-9]+)-in-turn-([0-9]+)-after-([0-9]+)-([0-9]+)")
_OF_THE_SETUP = re.compile(r"([0-9]+)-in-set-up-after-([0-9]+)")


class Entry(NamedTuple):
    path: Path
    kind: str
    turn: int
    """The last turn played, or 0."""

    def reports(self, viewer: str) -> Path:
        return self.file(f"reports/{viewer}")

    def file(self, name: str) -> Path:
        return located(self.path, name)

    @property
    def is_correction(self) -> bool:
        return self.kind not in ("set-up", "season", "question")

    @property
    def is_opening(self) -> bool:
        return not (self.turn or self.question)

    @property
    def is_in_setup(self) -> bool:
        """Whether it is a question that comes before turn 0."""
        return bool(_OF_THE_SETUP.fullmatch(self.path.name))

    @property
    def question(self) -> int:
        """Its number, if this is a season that has stopped at one."""
        return int(self.path.name.partition("-")[0]) if self.kind == "question" else 0


def turn_name(turn: int) -> str:
    return f"{turn:02}"


def setup_question(game: Path, number: int, corrections: int) -> Entry:
    return Entry(game / "questions" / f"{number}-in-set-up-after-{corrections}", "question", 0)


def turns_in(folder: Path) -> list[Entry]:
    return [_turn(folder, number) for number in _numbers_in(folder)]


@lru_cache(maxsize=256)  # a command lists them a dozen times, and paths are slow to join
def _turn(folder: Path, number: int) -> Entry:
    return Entry(folder / turn_name(number), "season" if number else "set-up", number)


def _numbers_in(folder: Path) -> list[int]:
    if not folder.is_dir():
        return []
    with os.scandir(folder) as found:
        names = [each.name for each in found if each.is_dir()]
    return sorted(int(n) for n in names if n.isdecimal() and n == turn_name(int(n)))


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not (_numbers_in(path / "turns") or self._of_the_setup()):
            cause = "This is not a game's folder." if path.exists() else "There is no such folder."
            raise Refusal.because(cause, "Check the name, or start a game with `pbem new`.", path)

    @property
    def corrections(self) -> list[Entry]:
        """Oldest first."""
        folder = self.path / "corrections"
        names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
        found = sorted(filter(None, map(_CORRECTION.fullmatch, names)), key=lambda m: int(m[1]))
        return [Entry(folder / match[0], match[2], int(match[3])) for match in found]

    @property
    def unsettled(self) -> Entry | None:
        return next((c for c in self.corrections[-1:] if (c.path / UNSETTLED).exists()), None)

    @property
    def lineage(self) -> list[Entry]:
        """The entries that have not been withdrawn, oldest first.

        Until the players have finished the set-up there are none, and its question stands in.
        """
        turns, unsettled = turns_in(self.path / "turns"), self.unsettled
        if not turns:
            return self._of_the_setup()[-1:]
        standing: list[Entry] = []
        for correction in self.corrections:
            standing = [c for c in standing if c.turn <= correction.turn] + [correction]
        turns = [entry for entry in turns if not unsettled or entry.turn <= unsettled.turn]
        return sorted(turns + standing, key=lambda entry: entry.turn)

    @property
    def entries(self) -> list[Entry]:
        """Every one, the withdrawn too, in no particular order."""
        found = turns_in(self.path / "turns") + self.corrections
        return found + [t for c in self.corrections for t in turns_in(c.path / "withdrawn")]

    @property
    def present(self) -> Entry:
        return self.lineage[-1]

    @property
    def questions(self) -> list[Entry]:
        """Those in `questions/`, oldest first. They are shaped like entries, but are not kept."""
        return self._of_the_setup() + [entry for _, entry in self._questions()]

    @property
    def question(self) -> Entry | None:
        """The one that is open. A turn closes it, as does any correction but a change of seat."""
        for corrections, entry in self._questions()[-1:]:
            since = self.corrections[corrections:]
            if entry.turn == self.present.turn and all(each.kind == "seat" for each in since):
                return entry
        return None if _numbers_in(self.path / "turns") else self.present

    @property
    def latest(self) -> Entry:
        """What the players have in front of them."""
        return self.question or self.present

    def _questions(self) -> list[tuple[int, Entry]]:
        """Of seasons, each with the count of corrections before it."""
        found = [((int(m[4]), int(m[3]), int(m[1])), path) for m, path in self._asked(_QUESTION)]
        return [(count, Entry(path, "question", turn)) for (count, turn, _), path in sorted(found)]

    def _of_the_setup(self) -> list[Entry]:
        found = [(int(m[2]), int(m[1]), path) for m, path in self._asked(_OF_THE_SETUP)]
        return [Entry(path, "question", 0) for *_, path in sorted(found)]

    def _asked(self, pattern: re.Pattern[str]) -> list[tuple[re.Match[str], Path]]:
        folder = self.path / "questions"
        paths = folder.iterdir() if folder.is_dir() else ()
        return [(match, path) for path in paths if (match := pattern.fullmatch(path.name))]

    def new_question(self, number: int, turn: int) -> Entry:
        """Its name has the last whole turn, and how many corrections there have been."""
        last = self.present.turn
        name = f"{number}-in-turn-{turn_name(turn)}-after-{last}-{len(self.corrections)}"
        return Entry(self.path / "questions" / name, "question", last)

    @property
    def by_turn(self) -> dict[int, Entry]:
        """Each turn as it stands: as it was played, or as last corrected."""
        return {entry.turn: entry for entry in self.lineage}

    def since(self, entry: Entry) -> list[Entry]:
        """All that came after an entry of the lineage. The corrections are in order."""
        lineage, corrections = self.lineage, self.corrections
        place = lineage.index(entry) + 1
        if earlier := [e for e in lineage[:place] if e.is_correction]:
            corrections = corrections[corrections.index(earlier[-1]) + 1 :]
        withdrawn = [t for c in corrections for t in turns_in(c.path / "withdrawn")]
        return [e for e in lineage[place:] if not e.is_correction] + withdrawn + corrections

    def at(self, turn: int | None) -> Entry:
        if turn is None:
            return self.latest
        if turn not in (turns := self.by_turn):
            raise Refusal.because(f"This game has no turn {turn}.", f"The latest is {max(turns)}.")
        return turns[turn]

    def new_turn(self, turn: int) -> Entry:
        return Entry(self.path / "turns" / turn_name(turn), "season", turn)

    def new_correction(self, kind: str, turn: int) -> Entry:
        number = 1 + max((int(c.path.name.partition("-")[0]) for c in self.corrections), default=0)
        name = f"{number:02}-{kind}-at-turn-{turn_name(turn)}"
        return Entry(self.path / "corrections" / name, kind, turn)

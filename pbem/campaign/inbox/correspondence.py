"""`correspondence/`: what has passed between pbem and each seat, so that a quotation is known."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from pbem import formats
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256

Kind = Literal["sent", "typed", "late", "accepted"]
"""Our mail; and the seat's orders, those that came after their turn, and those that were used."""
MOST_KEPT = 60
"""Of each kind, for each seat. The oldest go."""


class Submitted(NamedTuple):
    """Orders that were put in the inbox, or held for it."""

    digest: str
    arrived: int
    link: int
    """That was the present; or -1, if they were sent ahead."""


class Correspondence:
    def __init__(self, game: Path, player: str) -> None:
        # By a digest, since a copy of the folder may spell a name's accents otherwise.
        self.path = game / "correspondence" / sha256(player)[:12]

    def keep(self, kind: Kind, turn: int, text: str) -> None:
        kept, digest = self._files(kind), sha256(text.encode(errors="replace"))[:12]
        copies = [path for path in kept if path.name.endswith(f"-{turn}-{digest}.txt")]
        if kept and kept[0] in copies:
            return
        number = int(kept[0].name.split("-")[1]) + 1 if kept else 1
        name = f"{kind}-{number:06}-{turn}-{digest}.txt"
        write_file(self.path / name, text.encode(errors="replace"))
        for path in copies or kept[MOST_KEPT - 1 :]:
            path.unlink()

    def texts(self, kind: Kind) -> list[tuple[int, str]]:
        """Each with its turn, the latest first."""
        return [
            (int(path.name.split("-")[2]), path.read_text("utf-8", errors="replace"))
            for path in self._files(kind)
        ]

    def _files(self, kind: Kind) -> list[Path]:
        return sorted(self.path.glob(f"{kind}-{'[0-9]' * 6}-[0-9]*-*.txt"), reverse=True)

    @property
    def submitted(self) -> list[Submitted]:
        """The latest first."""
        path = self.path / "submitted.json"
        if not path.exists():
            return []
        with formats.SUBMITTED.parsed(
            path.read_bytes(), path, "Delete it. No orders are lost."
        ) as it:
            return [
                Submitted(str(s["digest"]), int(s["arrived"]), int(s["link"])) for s in it["orders"]
            ]

    def note(self, latest: Submitted) -> None:
        earlier = [each for each in self.submitted if each.digest != latest.digest]
        orders = [each._asdict() for each in [latest, *earlier][:MOST_KEPT]]
        text = json.dumps(formats.SUBMITTED.stamped({"orders": orders}), indent=1)
        write_file(self.path / "submitted.json", text + "\n")

"""The largest `report.html` of some long games: `python benchmarks/report_sizes.py [GAMES]`."""

import sys
import tempfile
from pathlib import Path

from pbem.campaign.founding import Entrant, found_game
from pbem.campaign.run import run_season
from pbem.campaign.settings.arrangements import Arrangements
from pbem.pack.loader import STANDARD
from pbem.rules.position import Rules
from pbem.text.languages import tags

LIMIT = 300


def largest(path, seed, language):
    """In KB. Nobody wins early, so the realms grow as large as they can."""
    entrants = [Entrant(name, is_bot=True) for name in ("ann", "bob", "cat", "dan")]
    spoken = Arrangements(language=[language])
    folder = found_game(path, entrants, Rules(runes_to_win=99), seed, STANDARD, spoken)
    while not folder.save().position.winner:
        run_season(folder)
    return max(page.stat().st_size for page in path.rglob("report.html")) / 1000


def main(games):
    for language in tags():
        with tempfile.TemporaryDirectory() as scratch:
            sizes = [largest(Path(scratch, str(n)), f"size {n}", language) for n in range(games)]
        missed = "MISSED" if max(sizes) >= LIMIT else ""
        print(f"{language}: from {min(sizes):.0f} to {max(sizes):.0f} KB", missed)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)

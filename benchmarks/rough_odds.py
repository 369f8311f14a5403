"""How near the builder's rough odds come to the full figure: `python benchmarks/rough_odds.py`."""

import random
from functools import partial
from unittest.mock import patch

from pbem.advice.odds import odds_of
from pbem.engine.views import view_of
from pbem.pack.loader import STANDARD, load_pack
from pbem.reports.builder import contests
from pbem.reports.builder.menu import menu
from pbem.search.levels import bot_orders
from pbem.simulation.games import Bot, seasons, seed_of

MATCH_UPS, BATTLES = 200, 500


def match_ups(pack):
    """Those in the menus of one game of four generals."""
    general = Bot("general", partial(bot_orders, level="general"))
    bots = dict.fromkeys(("ann", "bob", "cat", "dan"), general)
    with patch.object(contests, "tenths_won", return_value=5) as asked:
        for season in seasons(pack, bots, seed_of("rough", 0)):
            for name in season.before.in_play:
                menu(view_of(season.before, name))
    return list(dict.fromkeys(call.args[1] for call in asked.call_args_list))


def main():
    pack, gaps = load_pack(STANDARD), {"all": [], "between 10% and 90%": []}
    for match in random.Random(0).sample(match_ups(pack), MATCH_UPS):
        full = 100 * odds_of(pack, match, BATTLES).wins / BATTLES
        gap = abs(10 * contests.tenths_won(pack, match) - full)
        gaps["all"].append(gap)
        if 10 < full < 90:
            gaps["between 10% and 90%"].append(gap)
    for which, found in gaps.items():
        near = sum(gap <= 10 for gap in found)
        print(f"{which}: {near} of {len(found)} within 10 points, and all within {max(found):.0f}")


if __name__ == "__main__":
    main()

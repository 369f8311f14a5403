"""Plays many whole games with random legal orders: `python -m tests.soak 500`.

It fails on a crash, a broken law, a card that never took effect, or a decision that no order file
ever answered.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from pbem.engine.views import view_of
from pbem.pack.content import DECKS
from pbem.pack.loader import STANDARD, load_pack
from pbem.reports.rendering import markdown
from pbem.text.choices import PHRASINGS
from tests.support import laws
from tests.support.whole_games import seen, whole_game

# The key of each kind of event that names a card as it takes effect.
NAMED_BY = {
    "event-began": "card",
    "tactic-played": "card",
    "quest-done": "quest",
    "objective-met": "objective",
    "title-taken": "title",
}


def play(number):
    tally = Counter()
    try:
        for season in whole_game(2 + number % 3, f"soak {number}"):
            if season.before.next_turn == 1:
                laws.tiles_are_laid_by_s3(seen(season.before))
                laws.homes_are_laid_by_s4(seen(season.before))
            after = seen(season.after, events=season.events)
            laws.check_position(after)
            laws.check_turn(seen(season.before), after)
            markdown(view_of(season.after, "ann", season.events))
            tally.update(_effects(season))
    except Exception as error:
        raise RuntimeError(f"game {number} failed") from error
    return tally


def _effects(season):
    for event in season.stored:
        if key := NAMED_BY.get(event["kind"]):
            yield event[key]
        elif event["kind"] == "power-used":
            yield event["reward"] or event["hero"]
        elif event["kind"] == "offer-taken":
            yield season.after.areas[event["area"]].city.name.lower()
        elif event["kind"] == "chose" and event["source"] != "default":
            yield f"decision {event['question']}"


def main(games):
    with ProcessPoolExecutor() as pool:
        tally = sum(pool.map(play, range(games)), Counter())
    pack = load_pack(STANDARD)
    cards = [name for section in (*DECKS, "titles", "cities") for name in getattr(pack, section)]
    wanted = cards + [f"decision {question}" for question in PHRASINGS]
    rarest = sorted(wanted, key=tally.__getitem__)[:8]
    print(
        f"{games} games ended lawfully. Rarest:",
        ", ".join(f"{n} {tally[n]}" for n in rarest),
        flush=True,
    )
    if missing := [name for name in wanted if not tally[name]]:
        sys.exit(f"Never seen: {', '.join(missing)}")
    print(
        f"All {len(cards)} cards took effect, and orders answered all {len(PHRASINGS)} decisions."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))

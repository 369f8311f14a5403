"""The conditions that marches, tactics cards, heroes and the second card share (Y11)."""

from collections.abc import Iterator

from pbem.pack.terms import MOST_UNITS
from pbem.reading.fields import LARGEST_COUNT
from pbem.reports.builder.controls import (
    Control,
    Field,
    each,
    group,
    number,
    option,
    people,
    pick,
    places,
    rank,
    terms,
)
from pbem.reports.builder.prospects import Prospects
from pbem.rules.order_cards import in_hand
from pbem.rules.position import MOST_HEROES
from pbem.text.builder import condition_labels as labels

_MOST_THREAT = MOST_UNITS + MOST_UNITS // 2


def only_if(prospects: Prospects, is_revealed: bool) -> Field:
    """`is_revealed` says whether the order cards are, when the order's moment comes."""
    fields = conditions(prospects, is_revealed)
    return prospects.parts.cite(group(labels.ONLY_IF(), fields, "if", folded=True))


def conditions(prospects: Prospects, is_revealed: bool) -> list[Field]:
    """The keys of an `if`."""
    return [prospects.shared(_at_any_time), prospects.shared(_revealed) if is_revealed else {}]


def _at_any_time(prospects: Prospects) -> Field:
    keys = [key for key in (*labels.COUNTS, *labels.THREATS) if key.endswith("_least")]
    ranges = {
        "ends": {key: key.replace("_least", "_most") for key in keys},
        "lacking": labels.NEVER_HOLDS(least="{least}", most="{most}"),
    }
    return prospects.parts.cite(group("", _of_the_position(prospects), ranges=ranges))


def _of_the_position(prospects: Prospects) -> Iterator[Control]:
    view = prospects.view
    if (event := view.pack.seasons.get(view.season_card)) and event.bid:
        outcomes = [option(labels.WON(), True), option(labels.LOST(), False)]
        yield pick(labels.BID(), "won_bid", outcomes, labels.EITHER())
    most = {
        "quests": MOST_HEROES if view.season == "summer" else 0,
        "influence": LARGEST_COUNT,
        "runes": view.rules.runes_to_win,
    }
    for key, label in labels.COUNTS.items():
        yield number(label(), key, most[key.partition("_")[0]], exact=key.endswith("most"))
    areas = places(view.areas)
    holders = [option(label(), name) for name, label in labels.HOLDERS.items()]
    holders += people(name for name in view.in_play if name != view.viewer)
    words, lacking = labels.HELD_BY(place="{place}"), labels.PICK_A_HOLDER()
    held = rank(words, "", holders, unordered=True, least=1, lacking=lacking)
    yield each(labels.HOLDER(), "holder", areas, held, ["me"])
    for key, (title, asked) in labels.THREATS.items():
        counts = range(key.endswith("least"), _MOST_THREAT + 1)
        count = pick(asked(place="{place}"), "", [option(str(n), n) for n in counts])
        yield each(title(), key, areas, count, counts[0])


def _revealed(prospects: Prospects) -> Field:
    """Once they are known, a player has no need to ask."""
    view = prospects.view
    rivals = [] if view.question and view.question.is_revealed else view.in_play
    hands = {name: in_hand(view.players[name].played) for name in rivals if name != view.viewer}
    fields = [
        rank(
            labels.REVEALS(rival=prospects.voice.shown(name)),
            [name],
            terms("order card", hand),
            unordered=True,
        )
        for name, hand in hands.items()
    ]
    return prospects.parts.cite(group("", fields, "revealed"))

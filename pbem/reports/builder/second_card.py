"""The second card, whose tables are the first's over again (Y11)."""

from collections.abc import Iterator

from pbem.orders.model import SECOND_CARD
from pbem.reports.builder.conditions import conditions
from pbem.reports.builder.controls import Control, group, note, option, pick, section
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import ATTACKS, playing
from pbem.rules.order_cards import in_hand
from pbem.text.builder import condition_labels as labels
from pbem.text.terms import term
from pbem.view.planning import card_revealed


def with_a_second_card(prospects: Prospects, tables: list[Control]) -> Iterator[Control]:
    """`tables` are the sections of the order cards. Only one card's are ever followed."""
    if card_revealed(prospects.view) or not tables:
        yield from tables
        return
    cite = prospects.parts.cite
    tables = [table | {"fields": [*map(cite, table["fields"])]} for table in tables]
    yield from (tables[0] | {"marks": True}, *tables[1:], _choice(prospects))
    for table in tables:
        yield table | {
            "title": labels.OF_THE_SECOND(title=table["title"]),
            "table": table["table"] and f"{SECOND_CARD}.{table['table']}",
            "id": f"{SECOND_CARD}.{table['id']}",
        }


def _choice(prospects: Prospects) -> Control:
    hand = in_hand(prospects.view.me.played)
    when = prospects.parts.cite(group(labels.PLAYED_IF(), conditions(prospects, False), "if"))
    cards = [option(term("order card", c), c, [when], gives={playing(c): 1}) for c in hand]
    return section(
        labels.SECOND_CARD(),
        SECOND_CARD,
        [
            note("", sets={playing(card): 0 for card in hand}),
            pick("", "card", cards, labels.NO_SECOND(), wants=["if"], wanting=labels.SAY_WHEN()),
        ],
        hint=labels.SECOND_HINT(),
        folded=True,
        rewinds=[ATTACKS],
    )

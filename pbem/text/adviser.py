"""A bot's reasons as a list, apart from the orders that they would stand beside."""

from pbem.orders.writing import WHY, Table, reasoned
from pbem.rules.order_cards import CARDS
from pbem.text.grammar import series
from pbem.text.page import LABELLED
from pbem.text.terms import term
from pbem.text.voice import Voice


def reasons_for(orders: Table, voice: Voice) -> list[str]:
    """Each once, after all that it is about."""
    subjects: dict[str, dict[str, None]] = {}
    for key, table in reasoned(orders):
        subjects.setdefault(table[WHY], {})[_subject(key, table, voice)] = None
    return [
        LABELLED(label=label, value=why) if (label := series(filter(None, about))) else why
        for why, about in subjects.items()
    ]


def _subject(key: str, table: Table, voice: Voice) -> str:
    if key == "march":
        return voice.place(table["to"])
    if key == "hero":
        return voice.hero(table["name"])
    if key == "tactic":
        return voice.card(table["card"], "tactics")
    if key == "event":
        return voice.card(voice.view.season_card, "seasons")
    if "title" in table:
        return voice.card(table["title"], "titles")
    return term("order card", key if key in CARDS else table.get("card", ""))

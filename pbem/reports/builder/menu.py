"""Everything that one player can order this season."""

from pbem.orders.model import LONGEST_MESSAGE, MOST_MESSAGES
from pbem.reading.addresses import address_in
from pbem.reading.markers import BEGIN, END
from pbem.reports.builder.controls import Control, option, people, pick, rank, section, text
from pbem.reports.builder.marches import Marches
from pbem.reports.builder.peaceful_cards import card_sections
from pbem.reports.builder.season import season_sections, tactic_sections
from pbem.reports.builder.standing import standing_section
from pbem.reports.prospects import Prospects
from pbem.rules.order_cards import NUMBER, Card, has_supremacy, in_hand
from pbem.text.card_text import order_card_text
from pbem.text.voice import Voice
from pbem.text.words import titled
from pbem.view.view import View


def menu(view: View) -> Control:
    voice = Voice(view)
    prospects = Prospects(voice)
    marches = Marches(voice, prospects)
    sections = [
        *marches.sections(),
        *card_sections(voice, prospects),
        *season_sections(voice, prospects),
        *tactic_sections(voice),
        standing_section(voice),
        _messages(view),
        _the_post(view),
    ]
    return {
        "markers": [BEGIN, END],
        "heading": view.heading,
        "file": f"{view.viewer}.toml",
        "mail": {
            "to": address_in(view.send_to),
            "subject": f"{view.game}: {view.viewer}'s orders for turn {view.next_turn}",
        },
        "cards": [_card(view, card) for card in in_hand(view.me.played)],
        "parts": marches.parts,
        "sections": list(filter(None, sections)),
    }


def _card(view: View, card: Card) -> Control:
    effect, bonus = order_card_text(card)
    supreme = bool(bonus) and has_supremacy(card, view.me.played)
    return option(f"{NUMBER[card]} {titled(card)}", card, note=effect, bonus=supreme and bonus)


def _messages(view: View) -> Control:
    readers = [*people(p for p in view.players if p != view.viewer), option("Everyone", "all")]
    return section(
        "Message",
        "message",
        [rank("To", "to", readers, least=1), text("Text", "text", LONGEST_MESSAGE)],
        add={"label": "Write a message", "most": MOST_MESSAGES},
    )


def _the_post(view: View) -> Control:
    leaving = option("Resign", True, note="A general plays your seat from this turn on.")
    waiting = [option("Wait for the deadline", True)] if view.deadline else []
    fields = [
        pick("When all the orders are in", "wait", waiting, "Run the season"),
        pick("Your seat", "resign", [leaving], "Play on"),
    ]
    return section("Waiting, or leaving", "", fields, folded=True)

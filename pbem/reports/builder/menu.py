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
from pbem.text.builder import menu_labels as labels
from pbem.text.builder.script_messages import script_messages
from pbem.text.card_text import order_card_text
from pbem.text.catalogue import Name
from pbem.text.terms import term
from pbem.text.voice import Voice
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
        "markers": ["\n".join([BEGIN, *view.stamp]), END],
        "heading": view.heading,
        "file": f"{view.viewer}.toml",
        "mail": {
            "to": address_in(view.send_to),
            "subject": labels.SUBJECT(
                game=view.game, player=Name(view.viewer), turn=view.next_turn
            ),
        },
        "cards": [_card(view, card) for card in in_hand(view.me.played)],
        "says": script_messages(),
        "parts": marches.parts,
        "sections": list(filter(None, sections)),
    }


def _card(view: View, card: Card) -> Control:
    effect, bonus = order_card_text(card)
    supreme = bool(bonus) and has_supremacy(card, view.me.played)
    label = labels.CARD(number=NUMBER[card], card=term("order card", card))
    return option(label, card, note=effect, bonus=supreme and bonus)


def _messages(view: View) -> Control:
    readers = [
        *people(p for p in view.players if p != view.viewer),
        option(labels.EVERYONE(), "all"),
    ]
    return section(
        labels.MESSAGE(),
        "message",
        [
            rank(labels.READERS(), "to", readers, least=1),
            text(labels.TEXT(), "text", LONGEST_MESSAGE),
        ],
        add={"label": labels.WRITE(), "most": MOST_MESSAGES},
    )


def _the_post(view: View) -> Control:
    leaving = option(labels.RESIGN(), True, note=labels.ONCE_RESIGNED())
    waiting = [option(labels.WAIT(), True)] if view.deadline else []
    fields = [
        pick(labels.WHEN_ALL_ARE_IN(), "wait", waiting, labels.RUN()),
        pick(labels.SEAT(), "resign", [leaving], labels.PLAY_ON()),
    ]
    return section(labels.WAITING_OR_LEAVING(), "", fields, folded=True)

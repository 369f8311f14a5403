"""Everything that one player can order this season, in the order in which it will happen."""

from collections.abc import Iterator
from hashlib import sha256

from pbem.orders.model import LONGEST_MESSAGE, MOST_MESSAGES
from pbem.orders.revising import offered_for_change
from pbem.orders.talk import may_write_to
from pbem.pack.terms import RESOURCES
from pbem.reading.addresses import address_in
from pbem.reading.markers import BEGIN, END
from pbem.reading.tables import plain
from pbem.reports.builder.controls import Control, note, option, people, pick, rank, section, text
from pbem.reports.builder.heroes import hero_sections
from pbem.reports.builder.hunger import hunger_section
from pbem.reports.builder.laying import laying_sections
from pbem.reports.builder.marches import march_sections
from pbem.reports.builder.peaceful_cards import card_sections
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.season import autumn_section, event_section
from pbem.reports.builder.second_card import with_a_second_card
from pbem.reports.builder.setup import setup_section, setup_stock
from pbem.reports.builder.standing import standing_section, this_season_section
from pbem.reports.builder.tactics import tactic_sections
from pbem.reports.builder.tallies import INFLUENCE, RESIGNED, below, playing, standing_in
from pbem.rules.order_cards import NUMBER, Card, has_supremacy
from pbem.text import setup, talk
from pbem.text.builder import menu_labels as labels
from pbem.text.builder.script_messages import script_messages
from pbem.text.card_text import order_card_text
from pbem.text.catalogue import Name
from pbem.text.terms import term
from pbem.view.planning import as_planned, cards_open
from pbem.view.view import MODERATOR, View


def menu(view: View) -> Control:
    """`templates/builder/types.d.ts` describes it."""
    start = offered_for_change(view) if view.question else {}
    subject = labels.SUBJECT(game=view.game, player=Name(view.viewer), turn=view.next_turn)
    if view.question and view.setup_step:
        subject = setup.answer_subject(view.game, view.question)
    return {
        "markers": ["\n".join([BEGIN, *view.stamp]), END],
        "heading": view.heading | _fixed(view, start),
        **({"start": start} if view.question else {}),
        "idle": {} if view.question else {"event": {"bid": 0}, "standing": plain(view.me.standing)},
        "draft": _draft(view),
        "file": f"{view.viewer}.toml",
        "mail": {"to": address_in(view.send_to), "subject": subject},
        "says": script_messages(),
        **(_for_the_setup(view) if view.setup_step else _for_a_season(view)),
    }


def _for_the_setup(view: View) -> Control:
    return {"places": {}, "stock": {}, "offers": [], "parts": [], "sections": laying_sections(view)}


def _for_a_season(view: View) -> Control:
    prospects = Prospects(as_planned(view))
    play = list(_steps(prospects))
    last = [_messages(view)] if view.question else [_messages(view), _the_post(view)]
    return {
        "places": {code: prospects.voice.place(code) for code in view.areas},
        "stock": _stock(prospects),
        "offers": prospects.aids.buttons(),
        "parts": prospects.parts.controls,
        "sections": [*map(_while_playing, filter(None, play)), *last],
    }


def _steps(prospects: Prospects) -> Iterator[Control]:
    """At a question, only those that it can still change."""
    view, question = prospects.view, prospects.view.question
    if not question:
        yield from (setup_section(prospects), event_section(prospects))
        yield from tactic_sections(prospects, "summer") if view.season == "summer" else ()
        yield from (*hero_sections(prospects), autumn_section(prospects))
        yield prospects.shared(hunger_section)
    if not question or question.is_about_the_card:
        yield _hand(view)
        yield from tactic_sections(prospects, "order")
        tables = filter(None, (*march_sections(prospects), *card_sections(prospects)))
        yield from with_a_second_card(prospects, list(tables))
        yield from tactic_sections(prospects, "attack", "defence", "battle")
        yield standing_section(prospects)
    elif question.attacker:
        yield from tactic_sections(prospects, "defence", "battle")
    yield this_season_section(prospects)


def _fixed(view: View, start: Control) -> Control:
    """A defence's answer has the card, so that it replaces the battle cards even with none."""
    if not view.question or view.question.is_about_the_card:
        return {}
    return {"card": start.get("card")}


def _draft(view: View) -> Control:
    """What a browser files the draft under. The seed's hash tells games of one name apart."""
    audit = view.audit
    seat = repr((view.game, audit and audit.seed_hash, view.viewer))
    return {
        "seat": sha256(seat.encode()).hexdigest()[:16],
        "link": audit.link if audit else view.next_turn,
        "head": f"{audit.head[:16]}{view.question.number if view.question else ''}"
        if audit
        else "",
    }


def _stock(prospects: Prospects) -> dict[str, int]:
    """The tallies before any control has had its say."""
    me, realm = prospects.view.me, prospects.view.realm(prospects.me)
    units = {
        standing_in(code, unit): count
        for code, area in realm.items()
        if code not in prospects.home
        for unit, count in area.units.items()
    }
    dials: dict[str, int] = {dial: me.dials[dial] for dial in RESOURCES}
    return {INFLUENCE: me.influence} | dials | units | setup_stock(prospects)


def _while_playing(part: Control) -> Control:
    """One who resigns has nothing to order."""
    needs = [[*clauses, below(RESIGNED, 1)] for clauses in part.get("needs", [[]])]
    return part | {"needs": needs}


def _hand(view: View) -> Control:
    hand = [_card(view, card) for card in cards_open(view)]
    choice = pick("", "card", hand, look="hand", lacking=labels.PICK_A_CARD())
    return section(labels.ORDER_CARD(), "", [choice])


def _card(view: View, card: Card) -> Control:
    effect, bonus = order_card_text(card)
    supreme = bool(bonus) and has_supremacy(card, view.me.played)
    return option(
        labels.CARD(number=NUMBER[card], card=term("order card", card)),
        card,
        face=[effect, labels.SUPREMACY(bonus=bonus)] if supreme else [effect],
        gives={playing(card): 1},
    )


def _messages(view: View) -> Control:
    readers = [
        *people(p for p in view.players if p != view.viewer),
        option(labels.EVERYONE(), "all", alone=True),
        option(talk.title([MODERATOR]), MODERATOR),
    ]
    readers = [reader for reader in readers if may_write_to(reader["value"], view.talk)]
    return section(
        labels.MESSAGE(),
        "message",
        [
            rank(
                labels.READERS(),
                "to",
                readers,
                least=1,
                unordered=True,
                lacking=labels.PICK_READERS(),
            ),
            text(labels.TEXT(), "text", LONGEST_MESSAGE),
        ],
        add={"label": labels.WRITE(), "most": MOST_MESSAGES},
    )


def _the_post(view: View) -> Control:
    farewell = note(labels.ONCE_RESIGNED(), tone="warning")
    leaving = option(labels.RESIGN(), True, [farewell], gives={RESIGNED: 1})
    waiting = [option(labels.WAIT(), True)] if view.deadline else []
    fields = [
        pick(labels.WHEN_ALL_ARE_IN(), "wait", waiting, labels.RUN()),
        pick(labels.SEAT(), "resign", [leaving], labels.PLAY_ON()),
    ]
    return section(labels.WAITING_OR_LEAVING(), "", fields, folded=True, first=True)

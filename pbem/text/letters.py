"""The wording of the mail that goes with a report, and of the mail that is not a report."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.reading.markers import BEGIN, END
from pbem.reading.writing import toml_text
from pbem.rules.events.campaign import SeatChanged
from pbem.rules.order_cards import Card
from pbem.text import absence, questions, setup
from pbem.text.catalogue import say
from pbem.text.grammar import paragraph
from pbem.text.story.campaign_facts import why_reseated
from pbem.text.voice import Voice
from pbem.text.words import card_name, turn_name
from pbem.view.view import PUBLIC, View


class Note(NamedTuple):
    subject: str
    text: str


class OrderLink(NamedTuple):
    label: str
    note: str
    url: str


class StandingAnswer(NamedTuple):
    """To a question: the one that changes nothing, written out in full."""

    orders: str
    forecast: list[str]


def order_link(card: Card, consequences: Sequence[str], url: str) -> OrderLink:
    note = paragraph(*consequences) or say("As things stand, this does nothing.")
    return OrderLink(card_name(card), note, url)


def link_subject(game: str, view: View) -> str:
    if view.question and view.setup_step:
        return setup.answer_subject(game, view.question)
    return say("{game}: orders for turn {turn}", game=game, turn=view.next_turn)


def reply_slip(view: View) -> str:
    """It has the key, so that a reply which quotes it needs only the orders. It has no card."""
    if not view.owes_orders:
        return ""
    advice = say("Reply with your orders attached, or typed above this quotation.")
    return f"{advice}\n{key_lines(view)}"


def key_lines(view: View) -> str:
    caution = say("These lines hold your key, so do not forward this mail.")
    return "\n".join([caution, "", BEGIN, toml_text(view.heading).rstrip(), *view.stamp, END, ""])


def way_to_page(viewer: str, link: str) -> str:
    """Words follow the link, so that a quotation of it is known whatever it has been made into."""
    if viewer == PUBLIC:
        return say("The game has a page:\n{link}\nAnyone may have that link.", link=link)
    return say(
        "Your page has your report, and takes your orders:\n{link}\nKeep that link to yourself.",
        link=link,
    )


def report_subject(view: View, is_reissue: bool) -> str:
    subject = _opening_subject(view) if view.opening else _turn_subject(view)
    if is_reissue:
        return say("{subject} (reissued)", subject=subject)
    is_welcome = any(told["topic"] == "welcome" for told in view.bulletins)
    return say("Welcome. {subject}", subject=subject) if is_welcome else subject


def _opening_subject(view: View) -> str:
    if view.winner:
        return say("The game begins, and {winner} has won", winner=view.winner)
    return say("The game begins")


def _turn_subject(view: View) -> str:
    turn = view.turn_told
    if view.question:
        if view.setup_step:
            return setup.subject(view, view.question)
        return questions.subject(view.question, turn)
    slots = {"turn": turn, "season": turn_name(turn)}
    if view.winner:
        return say("Turn {turn}: {season}, and {winner} has won", winner=view.winner, **slots)
    return say("Turn {turn}: {season}", **slots)


def orders_due(view: View) -> str:
    return say("Orders are due by {deadline}.", deadline=view.deadline) if view.deadline else ""


def receipt(view: View, subject: str, paragraphs: Sequence[str]) -> Note:
    return Note(subject, "\n\n".join(filter(None, [*paragraphs, reply_slip(view)])))


def reminder(view: View, has_held: bool, is_at_risk: bool) -> Note:
    turn = view.next_turn
    if view.question:
        told = paragraph(
            questions.put(view.question, Voice(view)),
            orders_due(view),
            questions.silence(view.question),
        )
        if view.setup_step:
            return receipt(view, say("Reminder: a question in the set-up"), [told])
        return receipt(view, say("Reminder: a question in turn {turn}", turn=turn), [told])
    text = paragraph(
        say("I have no valid orders from you for the {season}.", season=turn_name(view.next_turn)),
        say("The deadline is {deadline}.", deadline=view.deadline),
        say("Without them, the steward will mind your realm."),
        absence.ALSO_HELD(turn=turn + 1, now=turn) if has_held else "",
    )
    warning = absence.at_risk(turn) if is_at_risk else ""
    return receipt(view, say("Reminder: orders for turn {turn}", turn=turn), [text, warning])


def absences(view: View, told: Sequence[str]) -> Note:
    return receipt(view, say("Who is away"), [paragraph(*told, orders_due(view))])


def paused(view: View) -> Note:
    text = say(
        "The moderator has paused the game. You can still send orders, but no season is run."
    )
    return receipt(view, say("The game is paused"), [text])


def new_deadline(view: View) -> Note:
    turn, deadline = view.next_turn, view.deadline
    if view.setup_step:
        text = orders_due(view) or say("Send your answer as soon as you can.")
        return receipt(view, say("A new deadline in the set-up"), [text])
    if deadline:
        send = say("Send your orders for turn {turn} by {deadline}.", turn=turn, deadline=deadline)
    else:
        send = say("Send your orders for turn {turn} as soon as you can.", turn=turn)
    text = paragraph(send, say("Any that you have sent still stand."))
    return receipt(view, say("A new deadline for turn {turn}", turn=turn), [text])


def unseated(change: SeatChanged) -> Note:
    told = paragraph(
        say("A bot now plays {player}'s seat.", player=change.player),
        say("Reason: {reason}", reason=why_reseated(change)),
    )
    return Note(say("A bot has taken your seat"), f"{told}\n\n{absence.WAY_BACK()}\n")


def farewell(change: SeatChanged) -> Note:
    told = paragraph(
        say("{player}'s seat has gone to another address.", player=change.player),
        say("Your key and your link no longer work."),
        say("Reason: {reason}", reason=why_reseated(change)),
    )
    appeal = say("If that is a mistake, tell the moderator, though not by a reply to this mail.")
    return Note(say("Your seat has changed hands"), f"{told}\n\n{appeal}\n")

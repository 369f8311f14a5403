"""A `mailto:` link for each card in hand, so that a phone can send orders with no script."""

from itertools import dropwhile
from urllib.parse import quote, urlencode

from pbem.forecast.checking import check_orders
from pbem.forecast.ready_orders import ready_orders
from pbem.forecast.step import Step
from pbem.orders.writing import order_file
from pbem.reading.addresses import address_in, ascii_address
from pbem.reading.problems import shortened
from pbem.rules.order_cards import in_hand
from pbem.text import setup
from pbem.text.letters import OrderLink, link_subject, order_link
from pbem.text.order_words import in_own_words
from pbem.text.questions import KEEP, KEEP_NOTE
from pbem.view.view import View

LONGEST_LINK = 2000
"""Some mail programs cut a longer one short, and half of an order is another order."""


def order_links(view: View) -> list[OrderLink]:
    address = ascii_address(address_in(view.send_to))
    if not (address and view.owes_orders):
        return []
    subject, links = link_subject(shortened(view.game), view), []
    for number, offer in enumerate(view.offers, 1):
        text = order_file({**view.occasion, "key": view.key, "setup": {"choice": number}})
        url = _mailto(address, subject, "\n".join([*view.stamp, text]))
        links.append(OrderLink(setup.numbered(number), setup.chosen(view, offer), url))
    if links:
        return links
    if view.question:
        text = "\n".join([*view.stamp, order_file({**view.occasion, "key": view.key})])
        return [OrderLink(KEEP(), KEEP_NOTE(), _mailto(address, subject, text))]
    for card in in_hand(view.me.played):
        orders = ready_orders(view, card)
        for worded in (in_own_words(view, orders), orders):  # ids may make a shorter link
            # The key names the seat, so there is no need for more on a small screen.
            text = order_file({"turn": view.next_turn, "key": view.key} | worded)
            url = _mailto(address, subject, "\n".join([*view.stamp, text]))
            if len(url) <= LONGEST_LINK:
                links.append(order_link(card, _consequences(text, view), url))
                break
    return links


def _consequences(text: str, view: View) -> list[str]:
    """The forecast from the card on. What comes before it is the same for every link."""
    steps = check_orders(text.encode(), "", view).steps
    _, *after = [*dropwhile(lambda step: "supremacy" not in step.figures, steps)] or [Step("")]
    return [line for step in after for line in (step.text, *step.stakes)]


def _mailto(address: str, subject: str, body: str) -> str:
    """RFC 6068: a line ends in CRLF, and a space is never a plus."""
    fields = {"subject": subject, "body": body.replace("\n", "\r\n")}
    return f"mailto:{quote(address, safe='@')}?{urlencode(fields, quote_via=quote)}"

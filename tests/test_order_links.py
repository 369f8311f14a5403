"""The ready orders in a report's mail: a link for each card in hand, and a short example."""

import html
import os
import random
import re
from urllib.parse import unquote

import pytest

from pbem.engine.views import view_of
from pbem.forecast.checking import check_orders
from pbem.mail.composing import report_bodies
from pbem.mail.plaintext import from_html
from pbem.orders.replies.reply import as_mail
from pbem.rules.order_cards import CARDS, in_hand
from tests.support.driving import done
from tests.support.post import configure, mail, outbox, quoted, summary, text_of
from tests.support.quoting import quotation
from tests.support.replying import NEW, OLD, REMARK, Post
from tests.support.sweeps import IS_WHOLE
from tests.support.whole_games import whole_game

pytestmark = pytest.mark.usefixtures("no_pages", "rough_odds")

TRIES = int(os.environ.get("PBEM_REPLIES", 100 if IS_WHOLE else 40)) // 10
_CODED = r"(?:[\w.~-]|%[0-9A-F]{2})+"
MAILTO = re.compile(rf"mailto:({_CODED}@{_CODED})\?subject=({_CODED})&body=({_CODED})", re.ASCII)
"""Narrower than the grammar of RFC 6068."""
TELLTALES = {
    "parley =": r"You pay \d influence to parley: \d+%",
    "odds_at_least": r"you win \d+%|chance of winning",
    "develop =": "You develop .*, for ",
    "title =": r"title of .*, for \d+ influence",
    "build =": "You build a stronghold in .*, for ",
}


def page_of(message):
    return message.get_body(["html"]).get_content()


def drafts(page):
    """The address, subject and body that each link opens."""
    urls = list(map(html.unescape, re.findall('href="(.*?)"', page)))
    assert all(len(url) <= 2000 for url in urls)
    return [tuple(map(unquote, MAILTO.fullmatch(url).groups())) for url in urls]


def example_in(text):
    return re.search(r"(?ms)^turn = .*?\n(?=\nThat is only)", text)[0]


def test_each_link_is_accepted_as_a_new_mail(post):
    links = drafts(page_of(post.sent))
    for card, (to, subject, body) in zip(CARDS, links, strict=True):
        assert (to, body.count("\n")) == ("war@example.org", body.count("\r\n"))
        receipt = post.send(body + "\r\nSent from my iPhone", headers={"Subject": subject})
        assert summary([post.receipt]) == [("ann", "Orders accepted for turn 1")]
        assert f"You play {card.partition('-')[0].title()}" in receipt
        assert ("goes ahead" in receipt) == (card in ("strategize", "mobilize", "conquer"))
        assert ("Warning" in receipt) == (card == "fortify")  # here there is nothing to fortify
    assert "You play Mobilize" in post.send(links[1][2]), "one can go back to an earlier link"


def test_a_link_can_be_changed_and_added_to(post):
    body = drafts(page_of(post.sent))[1][2]
    post.send(body)
    post.send(re.sub("from.*", "From.HA: 2 footmen", body) + "[standing]\nautumn = tactics\n")
    assert post.marchers == [{"footman": 2}]


def test_links_are_valid_and_move_someone_throughout_a_game():
    marches = 0
    for season in list(whole_game(3, "links"))[::3]:
        view = view_of(season.before, "ann")
        view.game, view.key, view.send_to = "war", "abcd-efgh", "war@example.org"
        text, page = report_bodies(view, "map", True)
        bodies = [body for _, _, body in drafts(page)]
        assert [re.search('card = "(.*)"', body)[1] for body in bodies] == in_hand(view.me.played)
        assert re.findall("(?m)^<(mailto:.*)>$", text) == list(
            map(html.unescape, re.findall('href="(.*?)"', page))
        )
        notes = re.findall("(?m)^(.*)\n<mailto:", text)
        for body, note in zip(bodies, notes, strict=True):
            for key, words in TELLTALES.items():
                assert key not in body or re.search(words, note), (body, note)
        for body in [*bodies, example_in(text)]:
            verdict = check_orders(body.encode(), "", view)
            assert (verdict.errors, verdict.repairs) == ([], []), body
            if "[[march]]" in body and "odds_at_least" not in body:
                assert any("units" in step.figures for step in verdict.steps), body
                marches += 1
    assert marches >= 10


def test_a_private_link_comes_before_the_attachment():
    view = view_of(next(iter(whole_game(3, "links"))).before, "ann")
    for body in report_bodies(view, "map", True, "https://example.org/war/token"):
        assert re.search("Next: .* Open your page", body)
        assert "Open the attached" not in body


def test_odd_names_stay_within_their_fields(road, no_pictures):
    name = '戰 & body=x+y?"<' * 6
    done("mail", "send", configure(road, name=name, send_to="War <a&b+c%d@bücher.example>").path)
    to, subject, _ = drafts(page_of(outbox(road)[0]))[0]
    assert (to, subject[:30]) == ("a&b+c%d@xn--bcher-kva.example", name[:30])


def test_a_link_that_is_too_long_is_left_out(road, no_pictures, monkeypatch):
    monkeypatch.setattr("pbem.forecast.order_links.LONGEST_LINK", 250)
    bodies = [body for _, _, body in drafts(page_of(Post(road).sent))]
    assert bodies
    assert not any("[[march]]" in body for body in bodies)


def test_only_a_players_present_report_has_ready_orders(road, no_pictures):
    configure(road, mail={"spectators": ["fan@example.org"]}).play()
    done("mail", "send", road.path)
    offers = [
        (m["To"][:3], "Turn 1" in m["Subject"], "mailto:" in page_of(m), "card =" in text_of(m))
        for m in outbox(road)
    ]
    assert sorted(offer for offer in offers if any(offer[2:])) == [
        ("ann", True, True, True),
        ("bob", True, True, True),
    ]


def as_text(page, shape):
    """Programs that quote HTML as text write a link's address out, each in its own way."""

    def written_out(link):
        url = shape.format(label=link[2], url=html.unescape(link[1]))
        return html.escape(url).replace("\n", "<br>")

    return from_html(re.sub('<a href="(.*?)"><b>(.*?)</b></a>', written_out, page))[0]


SHAPES = ["{label}", "{label}<{url}>", "{label}\n<{url}>\n", "[{label}]({url})", "{label} [{url}]"]


@pytest.mark.parametrize("shape", ["", *SHAPES])
def test_neither_links_nor_example_count_when_they_are_quoted(post, shape):
    ours = as_text(page_of(post.sent), shape) if shape else post.report
    example, chance = example_in(post.report), random.Random(shape)
    assert "no orders" in post.send(REMARK + ours).lower()
    for orders in (post.heading + example.partition("\n")[2], post.heading + NEW):
        post.send(orders)
    assert "Not read" not in post.send(f"{OLD}\n{ours}")
    seat = post.seat
    wanted = {text: seat.read(as_mail(text, seat)).orders for text in ("turn = 1\n" + NEW, example)}
    for _ in range(TRIES):
        quote = quotation(ours, chance)
        assert as_mail(REMARK + quote, seat).origin == "none", quote
        for text, orders in wanted.items():
            reply = as_mail(f"{text}\n{quote}", seat)
            assert (reply.origin, seat.read(reply).orders) == ("typed", orders), quote


def test_a_quotation_that_is_trimmed_to_the_example_displaces_nothing(post):
    post.send(post.heading + NEW)
    example = example_in(post.report)
    for quote in (quoted(example), post.report[post.report.index("Or type") :]):
        post.send(f"Is this any good?\n{post.heading}\n{quote}")
        assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize("reply", ["{0}\n{1}", "Hi,\n{0}\n{1}", "{1}\n{0}", "{0}\n{2}", "{2}\n{0}"])
def test_the_example_counts_when_it_is_copied_out(post, reply):
    post.send(post.heading + "card = 4")
    receipt = post.send(reply.format(example_in(post.report), quoted(post.report), post.report))
    assert ("You play Conquer" in receipt, "goes ahead" in receipt) == (True, True)


def test_a_link_from_a_withdrawn_report_is_told_so(road, no_pictures):
    post = Post(road.play())
    body = drafts(page_of(post.sent))[0][2]
    road.roll_back(0)
    done("run", road.path)
    assert "has since been withdrawn" in post.send(mail(body))

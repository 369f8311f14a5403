"""Quotations that have been trimmed, rewritten or typed into, and words that frame a reply."""

import pytest

from tests.support.driving import done, pbem
from tests.support.post import quoted
from tests.support.replying import NEW, NEWEST, OLD, REMARK

pytestmark = pytest.mark.usefixtures("no_pages", "rough_odds")

HEADER = "\n\nFra: Ann\nSendt: mandag\nTil: war@example.org\n\n"
LETTER = '[[message]]\nto = "bob"\ntext = "See www.example.org or https://example.org/a"\n'
REWRITTEN = LETTER.replace("org or", "org<http://www.example.org/> or").replace(
    "https://example.org/a", "https://safe.example/?url=example.org%2Fa"
)


@pytest.mark.parametrize(
    "reply",
    [
        REMARK + HEADER + "{heading}" + OLD + REWRITTEN,
        REMARK + HEADER + "{heading}" + OLD,
        "wait = true\n{marked}",
    ],
)
def test_replaced_orders_stay_replaced_however_they_come_back(post, reply):
    first = post.heading + OLD + LETTER
    for orders in (first, post.heading + NEW):
        post.send(orders)
    post.send(reply.replace("{heading}", post.heading).replace("{marked}", quoted(first)))
    assert post.marchers == [{"footman": 2}]


def test_new_orders_are_read_above_a_quotation_whose_links_were_rewritten(post):
    post.send(post.heading + OLD + LETTER)
    post.send(NEW + HEADER + post.heading + OLD + REWRITTEN)
    assert post.marchers == [{"footman": 2}]


def test_orders_that_stood_around_a_quotation_are_known_again(post):
    card, _, march = OLD.partition("\n")
    post.send(first := f"{card}\nMo wrote:\n{quoted(post.report)}\n{march}")
    post.send(NEW + HEADER + first)
    assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize("is_rejected", [False, True])
def test_a_line_can_be_taken_out_of_the_last_orders_below_a_greeting(post, is_rejected):
    post.send(post.heading + OLD + LETTER)
    post.send(post.heading + NEW)
    post.send(post.heading + OLD + ("oops = 1\n" if is_rejected else "parley = 1\n"))
    post.send(f"Sorry, like this:\n{post.heading}{OLD}")
    assert post.marchers == [{"knight": 1}]


def test_earlier_orders_can_be_sent_again_above_the_later_ones(post):
    for orders in (OLD + LETTER, NEW):
        post.send(post.heading + orders)
    post.send(post.heading + OLD + LETTER + HEADER + post.heading + NEW)
    assert post.marchers == [{"knight": 1}]


def test_a_replaced_file_counts_again_unless_it_only_came_along_with_a_forward(post):
    file = {"orders.toml": (post.heading + OLD).encode()}
    post.send("Here", attach=file)
    post.send(post.heading + NEW)
    post.send(REMARK, attach=file, headers={"References": "<mine@example.org>"})
    assert post.marchers == [{"footman": 2}]
    post.send("Back to these", attach=file, headers={"References": post.receipt["Message-ID"]})
    assert post.marchers == [{"knight": 1}]


def test_a_pasted_remark_changes_nothing_either(post, tmp_path):
    for orders in (OLD, NEW):
        post.send(post.heading + orders)
    (file := tmp_path / "reply.txt").write_text(REMARK + quoted(post.heading + OLD))
    assert pbem("submit", post.game.path, file).status == 1
    assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize("shape", ["{new}{header}{old}", "{header}{old}\nOops:\n{new}"])
def test_a_late_correction_that_quotes_what_it_corrects_counts_after_a_rollback(post, shape):
    post.send(old := post.heading + OLD)
    done("run", post.game.path, "--allow-missing")
    assert "too late" in post.send(shape.format(new=post.heading + NEW, header=HEADER, old=old))
    post.game.roll_back(0)
    assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize("frame", [quoted, lambda text: HEADER + text])
def test_a_quotation_that_has_lost_its_top_does_not_crowd_out_a_postscript(post, frame):
    rest = post.report.split("\n", 3)[3]
    receipt = post.send(f"{NEW}\n{frame(rest)}\nPS only if bob stays home")
    assert 'Not read: "PS only if bob stays home"' in receipt
    assert (receipt.count("Not read") < 8, post.marchers) == (True, [{"footman": 2}])


def test_our_words_can_be_passed_on_in_a_message(post):
    passage = "\n".join([line for line in post.report.split("\n") if len(line) > 50][1:4])
    receipt = post.send(f"{post.heading}{NEW}[[message]]\nto = 'bob'\ntext = '''\n{passage}\n'''")
    assert all(line.strip() in receipt for line in passage.split("\n"))


def test_orders_typed_behind_the_marks_of_our_mail_are_new(post):
    post.send(post.heading + OLD)
    post.send(quoted(post.report.replace("## pbem report 0", f"## pbem report 0\n{NEWEST}")))
    assert post.marchers == [{"footman": 3}]


def test_orders_are_found_between_a_header_and_our_last_lines(post):
    post.send(HEADER + NEW + post.report[post.report.index("Reply with") :])
    assert post.marchers == [{"footman": 2}]


def test_keys_may_have_quote_marks(post):
    assert "are valid" in post.send(f'"card" = "harvest"\n{quoted(post.report)}')


def test_an_attachment_is_read_whatever_it_is_called(post):
    post.send("", attach={"report.txt": (post.heading + NEW).encode()})
    assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize(
    ("footer", "is_valid"),
    [
        ("This message is confidential. In no\nevent shall the company be liable.", True),
        ("If it is not for you, delete it and\nleave no copies.", True),
        ("Ann Smith\nTitle: Engineer\nPlace: Leeds", True),
        ("Title: Marshal", False),
        ("Thanks\nleave one at home", False),
    ],
)
def test_a_firms_footer_is_no_order(post, footer, is_valid):
    assert ("are valid" in post.send(f"{post.heading}{NEW}\n-- \n{footer}")) == is_valid


@pytest.mark.parametrize(
    "dials", ["Dials = ore, wood", "[recruit]\nDials: ore and wood", 'dials = "ore, wood"']
)
def test_a_cards_own_key_is_read_as_a_phone_invites(post, dials):
    post.send(f"{post.heading}Card: recruit\n{dials}")
    done("run", post.game.path, "--allow-missing")
    plan = (post.game.path / "turns/01/plans/ann.toml").read_text("utf-8")
    assert '[recruit]\ndials = ["ore", "wood"]' in plan

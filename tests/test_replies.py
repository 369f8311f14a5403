"""Nothing that a player writes is lost or misread, however a mail program frames it."""

import json
import os
import random
from email.message import EmailMessage

import pytest

from pbem.mail.plaintext import from_html
from pbem.orders.replies.reply import as_mail
from pbem.reading.tables import plain
from pbem.text.problems import worded
from tests.support.driving import Game, done, pbem
from tests.support.post import attached, configure, fetch, mail, outbox, quoted, summary, text_of
from tests.support.quoting import quotation
from tests.support.released import unpack
from tests.support.replying import NEW, NEWEST, OLD, REMARK, Post
from tests.support.sweeps import IS_WHOLE

pytestmark = pytest.mark.usefixtures("no_pages", "rough_odds")

TRIES = int(os.environ.get("PBEM_REPLIES", 100 if IS_WHOLE else 40))


@pytest.fixture
def thread(road, no_pictures):
    """All that ann might quote, in a turn when a rival has sent her something like orders."""
    post = Post(road.play(bob={"message": {"to": "ann", "text": "Try:\nresign = true\ncard = 1"}}))
    letter = (
        '[[message]]\nto = "bob"\ntext = "' + "Let us keep the peace by the river. " * 3 + '"\n'
    )
    first = f"Hi Mo,\n\n{post.heading}{OLD}{letter}\nThanks, Ann\n"
    second = f"{OLD.replace('1A', '1B')}\n{quoted(post.report)}"
    receipts = [
        post.send(text) for text in (first, second, post.heading + "card = 9", post.heading + NEW)
    ]
    html = from_html(post.sent.get_body(["html"]).get_content())[0]
    form = road.file("ann", "orders.toml").read_text("utf-8")
    return post, [post.report, html, first, second, form, *receipts]


def read(seat, text):
    reply = as_mail(text, seat)
    return reply, seat.read(reply)


def test_new_orders_are_played_and_a_remark_changes_nothing_whatever_is_quoted(thread):
    post, texts = thread
    seat, chance = post.seat, random.Random(12)
    wanted = read(seat, "turn = 2\n" + NEWEST)[1].orders
    for _ in range(TRIES):
        quote = quotation(chance.choice(texts), chance)
        if chance.random() < 0.2:
            quote = quotation(f"See below.\n\n{quote}", chance)
        for text in (f"{NEWEST}\n{quote}", f"Hello\n\n{quote}\n{NEWEST}\nSent from my phone"):
            reading = read(seat, text)[1]
            assert reading.orders == wanted, f"{list(map(worded, reading.errors))}\n{text}"
        reply, _ = read(seat, text := REMARK + quote)
        assert reply.origin != "typed", text
        assert b"resign" not in reply.raw, text


@pytest.mark.parametrize("seed", range(6))
def test_so_it_is_through_the_command(thread, seed):
    (post, texts), chance = thread, random.Random(seed)
    post.send(REMARK + quotation(texts[2 + seed % 2], chance))
    assert post.marchers == [{"footman": 2}]
    post.send(f"{NEWEST}\n{quotation(texts[seed], chance)}")
    assert post.marchers == [{"footman": 3}]


STRAYS = {
    "parley = 2": lambda orders: 2 in [march.get("parley") for march in orders["march"]],
    "leave.HA = { knight = 1 }": lambda orders: any("leave" in m for m in orders["march"]),
    "If.held_by: bob": lambda orders: any("if" in march for march in orders["march"]),
    "wait = true": lambda orders: orders.get("wait"),
    "standing.autumn = tactics": lambda orders: "standing" in orders,
    "and send the knight to 1C": lambda orders: False,
    "hold back if it looks bad": lambda orders: False,
}


def test_a_line_typed_anywhere_is_played_rejected_or_shown_back(thread):
    post, texts = thread
    seat, chance = post.seat, random.Random(13)
    for _ in range(2 * TRIES):
        lines = f"Hi,\n{NEWEST}\n-- \nAnn\n\n{quotation(chance.choice(texts), chance)}".split("\n")
        stray = chance.choice(list(STRAYS))
        place = chance.choice([chance.randrange(12), chance.randrange(len(lines))])
        lines.insert(place, chance.choice(["", "", "> "]) + stray)
        reading = read(seat, text := "\n".join(lines))[1]
        is_shown = any(stray in worded(repair) for repair in reading.repairs)
        assert reading.errors or is_shown or STRAYS[stray](plain(reading.orders)), text


@pytest.mark.parametrize(
    "again",
    ["{old}", "{old}\nThanks\n", "{old}\nOn Tuesday, Mo wrote:\n{quote}", "Hi,\n{old}parley = 1\n"],
)
def test_earlier_orders_can_be_sent_again_on_purpose(post, again):
    for orders in (OLD, NEW):
        receipt = post.send(post.heading + orders)
    post.send(again.format(old=post.heading + OLD, quote=quoted(receipt)))
    assert post.marchers == [{"knight": 1}]


def test_one_who_is_taken_to_be_quoting_is_told_how_to_go_back(post):
    for orders in (OLD, NEW):
        post.send(post.heading + orders)
    assert "with no words above them" in post.send(f"Back to these\n{post.heading}{OLD}")


@pytest.mark.parametrize("mark", ["> ", ""])
def test_what_is_copied_from_our_mail_is_still_the_players(post, mark):
    words = "A long line of ours, which the receipt will show back to you word for word."
    letter = f'[[message]]\nto = "bob"\ntext = """\n{words}\n{words}\n"""\n'
    receipt = post.send(post.heading + OLD + letter)
    assert f"Your message goes to bob:\n    {words}\n    {words}\n" in receipt
    assert (
        post.send(NEW + letter + "".join(mark + line for line in receipt.splitlines(True))).count(
            words
        )
        == 2
    )


@pytest.mark.parametrize("card", range(1, 9))
def test_a_rejection_shows_an_example_that_works(post, card):
    receipt = post.send(f"{post.heading}card = {card}\nsend all to 1A\n[x]\n")
    example = receipt.partition("for you now:\n\n")[2].partition("\n\nI have no")[0]
    accepted = post.send(f"{example}\n\n{quoted(receipt)}")
    assert summary([post.receipt]) == [("ann", "Orders accepted for turn 1")]
    assert (
        f"You play {['Strategize', 'Mobilize', 'Conquer', 'Harvest', 'Recruit', 'Rally', 'Acquire', 'Fortify'][card - 1]}"
        in accepted
    )
    assert ("goes ahead" in accepted) == (card <= 3)
    assert ("Warning" in accepted) == (card == 8)  # here there is nothing to fortify


def test_a_rejection_is_short(post):
    receipt = post.send(post.heading + "card = 4\n" + "".join(f"bad{n} = 1\n" for n in range(30)))
    assert receipt.count("is not a key") == 5
    assert "there are more" in receipt


def test_what_is_passed_over_heads_the_receipt_and_the_check(post, tmp_path):
    text = f"Morning!\n{post.heading}{NEW}\nBest, Ann Knight\n"
    (file := tmp_path / "ann.toml").write_text(text)
    shown = 'Not read: "Morning!"\nNot read: "Best, Ann Knight"\n\n'
    assert post.send(text).startswith(shown)
    assert done("check", file, "--game", post.game.path).startswith(shown)


def test_words_beside_an_attached_file_are_shown_back(post):
    receipt = post.send(
        "Oh, and keep one footman at home", attach={"o.toml": (post.heading + NEW).encode()}
    )
    assert receipt.startswith('Not read: "Oh, and keep one footman at home"')


def both(plain_text, html):
    message = EmailMessage()
    message.set_content(plain_text)
    message.add_alternative(html, subtype="html")
    return message.as_bytes()


@pytest.mark.parametrize(
    "strike", ["<s>{}</s>", '<span style="text-decoration: line-through"><span></span>{}</span>']
)
def test_what_is_struck_out_is_not_played_though_the_plain_part_has_it(post, strike):
    first, second = OLD.partition("\n\n")[2], NEWEST.partition("\n\n")[2]
    top = post.heading + 'card = "conquer"\n'
    receipt = post.send(
        both(top + first + second, (top + strike.format(first) + second).replace("\n", "<br>"))
    )
    assert post.marchers == [{"footman": 3}]
    assert 'Not read: "to = "1A""' in receipt


@pytest.mark.parametrize(
    "broken",
    [
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("\n\n[[march]]\n", " # go [[march]] ").replace(
            '"\nfrom', '" from'
        ),
    ],
)
def test_a_whole_html_part_beats_a_broken_plain_one(post, broken):
    text = post.heading + NEW
    post.send(both(broken(text), text.replace("\n", "<br>")))
    assert post.marchers == [{"footman": 2}]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["ann.toml", "pasted.txt"])
def test_a_reply_pasted_into_the_inbox_is_played_and_verifies(post, seed, name):
    text = f"Hello,\n{NEW}\n{quotation(post.report, random.Random(seed))}"
    file = post.game.write(name, text)
    assert "2 footmen" in done("check", file, "--report", post.game.file("ann", "report.json"))
    post.game.send("bob")
    done("run", post.game.path)
    assert post.game.view()["areas"]["1A"]["units"] == {"footman": 2}
    assert text.encode() in post.game.snapshot().values()
    assert not any(post.game.inbox.iterdir())
    assert post.game.verdict()["verdict"] == "verified"


@pytest.mark.parametrize("seed", range(4))
def test_a_report_file_knows_an_invitation_with_a_note_a_deadline_and_a_page(
    road, no_pictures, seed
):
    deadline, web = {"every": "3 days", "zone": "UTC"}, {"url": "https://war.example.org"}
    configure(road, note="Be kind to 1A.\nHave fun.", deadline=deadline, web=web)
    done("links", road.path)
    done("tick", road.path)
    invitation = next(text for text in map(text_of, outbox(road)) if "ann, you are" in text)
    assert all(part in invitation for part in ("Be kind", "are due by", "Keep that link"))
    file = road.write("ann.toml", f"{NEW}\n{quotation(invitation, random.Random(seed))}")
    assert "2 footmen" in done("check", file, "--report", road.file("ann", "report.json"))


def test_an_error_in_a_pasted_reply_has_the_line_where_it_was_typed(post):
    text = f"{quoted(post.report)}\n{NEW}parly = 1\n"
    told = pbem("check", post.game.write("ann.toml", text), "--game", post.game.path).err
    assert f"line {text.count(chr(10))} (march 1.parly)" in told


def test_submit_is_the_same_door_for_a_file(post, tmp_path):
    (file := tmp_path / "from chat.txt").write_text(f"{NEW}\n{quoted(post.report)}", "utf-8")
    assert "Your orders for turn 1 are valid" in done("submit", post.game.path, file)
    file.write_text('turn = 1\nplayer = "ann"\ncard = "surrender"')
    before, refused = post.game.snapshot(), pbem("submit", post.game.path, file)
    assert (refused.status, "still stand" in refused.err) == (1, True)
    assert (post.game.snapshot(), post.marchers) == (before, [{"footman": 2}])


@pytest.mark.parametrize("is_attached", [False, True])
def test_verify_accepts_the_file_that_a_receipt_attached(post, tmp_path, is_attached):
    if is_attached:
        post.send("", attach={"mine.toml": (post.heading + NEW).encode()})
    else:
        post.send(f"Hi\n{NEW}\n{quoted(post.report)}")
    ((name, raw),) = attached(post.receipt).items()
    done("run", post.game.path, "--allow-missing")
    for kept in (name, name.removeprefix("ann.")):
        for text, verdict in ((raw, "verified"), (raw.replace(b"= 2", b"= 1"), "tampered")):
            (tmp_path / kept).write_bytes(text)
            assert post.game.verdict(tmp_path / kept)["verdict"] == verdict


@pytest.mark.parametrize("first_by_hand", [False, True])
def test_a_late_correction_counts_after_a_rollback(post, first_by_hand):
    if first_by_hand:
        post.game.write("ann.toml", post.heading + OLD)
    else:
        post.send(post.heading + OLD, headers={"Received": "by x; 1 Jan 2025 10:00 +0000"})
    done("run", post.game.path, "--allow-missing")
    late = {"Received": "by x; 2 Jan 2025 10:00 +0000"}
    assert "came too late" in post.send(f"Oops\n{quoted(post.report)}\n{NEW}", headers=late)
    post.send(post.heading.replace("= 1", "= 2") + "card = 4")
    assert "orders accepted" in post.game.roll_back(0)
    assert "turn 2 or later are set aside" in post.game.report("ann")
    assert post.marchers == [{"footman": 2}]


def test_orders_stamped_by_a_clock_that_ran_ahead_can_still_be_replaced(post, now):
    now.pass_(days=3000)
    post.send(post.heading + OLD, headers={"Received": "by x; 1 Jan 2030 10:00 +0000"})
    now.pass_(days=-3000)
    post.send(post.heading + NEW, headers={"Received": "by x; 3 Mar 2025 11:00 +0000"})
    assert post.marchers == [{"footman": 2}]


def test_orders_for_a_withdrawn_report_are_told_so(road, no_pictures):
    post = Post(road.play())
    form = road.file("ann", "orders.toml").read_bytes()
    replies = [mail(f"{NEW}\n{quoted(post.report)}"), mail("", {"orders.toml": form + b"#"})]
    road.roll_back(0)
    assert "has since been withdrawn" in post.send(mail(post.heading + NEW))
    done("run", road.path)
    for reply in replies:
        assert post.send(reply).startswith("These orders were written for a report that has since")
    post = Post(road)
    assert "withdrawn" not in post.send(f"{NEWEST}\n{quoted(post.report)}")


@pytest.mark.parametrize("player", ["ann", "zed"])
def test_another_games_file_is_named_as_such(road, player):
    road.write("x.toml", f'game = "summer-war"\nturn = 7\nplayer = "{player}"\nkey = "a"\ncard = 1')
    assert 'These orders are for "summer-war"' in road.run().err


def test_no_seats_key_goes_out_in_a_message(post):
    for player in ("ann", "bob"):
        key = post.game.view(player)["key"].upper().replace("-", " ")
        receipt = post.send(f'{post.heading}card = 4\n[[message]]\nto = "all"\ntext = "Use {key}"')
        assert "has a player's key in it" in receipt


@pytest.mark.parametrize("is_older", [False, True])
def test_a_forgotten_hash_is_warned_of(road, is_older):
    form = road.file("ann", "orders.toml").read_text("utf-8")
    report = road.view("ann")
    assert "[[march]]" in report["examples"].split("\n")
    if is_older:
        del report["examples"]
        road.file("ann", "report.json").write_text(json.dumps(report), "utf-8")

    def warnings(text):
        file = road.write("ann.toml", text)
        found = json.loads(
            done("check", file, "--report", road.file("ann", "report.json"), "--json")
        )
        return [(each["id"], text.split("\n")[each["line"] - 1][:12]) for each in found["warnings"]]

    assert warnings(form) == []
    edited = form.replace("Shall we leave", "Let us leave")
    assert warnings(edited) == [("example-left-behind", '# text = "Le')]
    landed = f"turn = 1\n{NEW}\n# [standing]\nlose_first = ['footman']\n"
    assert warnings(landed) == [("landed-above", "lose_first =")]
    assert warnings(landed.replace("# [s", "[s")) == []


def test_mail_of_format_1_is_known_when_it_is_quoted(tmp_path, no_pictures, now):
    game = Game(unpack("format-1-full", tmp_path) / "running")
    earlier, key = (game.inbox / "ann.toml").read_text("utf-8"), game.view("ann")["key"]
    fetch(game, mail(newer := f'turn = 8\nkey = "{key}"\nresign = true\n'))
    assert "not used" in fetch(game, mail(f"{REMARK}Fra: Ann\n\n{earlier}"))
    assert (game.inbox / "ann.toml").read_text("utf-8") == newer

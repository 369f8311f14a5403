"""Letters between turns, by mail and by link."""

import re
import zipfile

import pytest

from tests.support.driving import Game, done, pbem
from tests.support.linking import Door
from tests.support.post import configure, fetch, mail, orders, outbox, quoted, text_of
from tests.support.talking import letter, replied, table, to_whom

pytestmark = pytest.mark.usefixtures("no_pictures")
OFFER = "Shall we share the road?"


@pytest.fixture
def war(prepared):
    return prepared(table, on_the_road=False)


def write(door, viewer, to, text):
    return door.client.post(f"/{door.tokens[viewer]}/letters", json={"to": to, "text": text})


def test_a_letter_goes_at_once_and_leaves_the_orders_as_they_are(war):
    fetch(war, mail(sent := orders(war, "ann")))
    outbox(war)
    said = fetch(war, mail(letter(war, "ann", "bob", OFFER)))
    mails = to_whom(war)
    assert mails.keys() == {"ann", "bob"}
    assert f"Ann writes to you:\n\n> {OFFER}".lower() in text_of(mails["bob"]).lower()
    assert f"goes at once to bob:\n    {OFFER}" in text_of(mails["ann"])
    assert "earlier orders for turn 1 still stand" in text_of(mails["ann"])
    assert "ann@" not in str(mails["bob"])
    assert not re.search("ann|bob|letter", said.replace(str(war.path), ""))
    assert (war.inbox / "ann.toml").read_text() == sent
    done("mail", "send", war.path)
    assert not outbox(war)


@pytest.mark.parametrize(
    "frame",
    [
        lambda ours: f"Deal!\nAnd the city?\n\n{quoted(ours)}",
        lambda ours: f"Deal!\nAnd the city?\n{quoted(ours)}",
        lambda ours: f"{quoted(ours)}\nDeal!\nAnd the city?\n-- \nBob, 01632 960000",
        lambda ours: (
            "Deal!\nAnd the city?\n\nLe lun. 3 mars 2025 à 12:00, War\n"
            + quoted(ours).replace(
                "On Monday, war@example.org wrote:", "<war@example.org> a écrit :"
            )
        ),
        lambda ours: (
            "Deal!\nAnd the city?\n\n2025年3月3日 12:00 War 寫道：\n"
            + quoted(ours).partition("\n")[2]
        ),
        lambda ours: (
            "Deal!\nAnd the city?\n\n-----Original Message-----\nFrom: war@example.org\n"
            f"Sent: 3 March 2025 12:00\nTo: bob@example.org\nSubject: [war] A letter\n\n{ours}"
        ),
        lambda ours: "Deal!\nAnd the city?",
    ],
)
def test_a_reply_answers_a_letter_with_its_own_words_alone(war, frame):
    fetch(war, mail(letter(war, "ann", "bob", OFFER)))
    ours = to_whom(war)["bob"]
    fetch(war, replied(ours, frame(text_of(ours))))
    mails = to_whom(war)
    assert mails.keys() == {"ann", "bob"}
    assert re.findall("(?m)^>.*", text_of(mails["ann"])) == ["> Deal!", "> And the city?"]


def test_a_reply_that_has_lost_its_headers_is_known_by_its_quotation(war):
    fetch(war, mail(letter(war, "ann", ["bob", "cat"], OFFER)))
    ours = to_whom(war)["bob"]
    fetch(war, mail(f"Write to me at Bob@example.org\n\n{quoted(text_of(ours))}"))
    mails = to_whom(war)
    assert mails.keys() == {"ann", "bob", "cat"}
    assert "> Write to me at (an address)" in text_of(mails["cat"])


def test_a_reply_to_the_receipt_goes_where_the_letter_went(war):
    fetch(war, mail(letter(war, "ann", "bob", OFFER)))
    receipt = to_whom(war)["ann"]
    fetch(war, replied(receipt, f"Or else.\n\n{quoted(text_of(receipt))}"))
    assert "> Or else.\n\nReply" in text_of(to_whom(war)["bob"])


def test_orders_in_reply_to_a_letter_are_orders_and_no_rival_sees_a_word(war):
    fetch(war, mail(letter(war, "ann", "bob", "card = fortify")))
    ours = to_whom(war)["bob"]
    fetch(war, replied(ours, f"She will never guess.\n\nCard: recruit\n\n{quoted(text_of(ours))}"))
    assert to_whom(war).keys() == {"bob"}
    assert Door(war).get("bob", "/orders.json").json["card"] == "recruit"


def test_a_reply_to_another_mail_is_no_answer_whatever_it_quotes(war):
    fetch(war, mail(letter(war, "ann", "bob", OFFER)))
    offer = text_of(to_whom(war)["bob"])
    done("mail", "send", war.path, "--again", "bob")
    fetch(war, replied(to_whom(war)["bob"], f"Is she allowed to?\n\n{quoted(offer)}"))
    assert to_whom(war).keys() == {"bob", "mod"}


def test_a_leaver_can_answer_no_letter(war):
    fetch(war, mail(letter(war, "ann", "bob", OFFER)))
    ours = to_whom(war)["bob"]
    done("seat", war.path, "bob", "--email", "eve@example.org", "--reason", "Eve takes over")
    fetch(war, replied(ours, f"No!\n\n{quoted(text_of(ours))}"))
    assert "ann" not in to_whom(war)


def test_a_letter_is_still_pointed_to_once_the_season_has_run(war):
    write(Door(war), "bob", ["ann"], "Peace?")
    for is_pointed_to in (True, False):
        done("run", war.path, "--allow-missing")
        assert ("letters from bob" in Door(war).get("ann", "/desk").text) == is_pointed_to


def test_a_page_shows_each_conversation_and_sends_letters(war):
    door = Door(war)
    assert write(door, "ann", ["bob"], "<b>Peace?</b>").status_code == 200
    write(door, "bob", ["ann"], "Peace.")
    write(door, "cat", ["all"], "Good luck.")
    said = {v: re.findall("</small><p>(.*?)</p>", door.get(v).text) for v in door.tokens}
    assert said["ann"] == said["bob"] == ["&lt;b&gt;Peace?&lt;/b&gt;", "Peace.", "Good luck."]
    assert said["cat"] == said["public"] == ["Good luck."]
    assert "You have letters from bob and cat." in door.get("ann", "/desk").text
    assert "Peace." in door.get("ann", "/history/").text
    assert write(door, "public", ["ann"], "Boo").status_code == 403
    done("tick", war.path)
    assert sorted(message["To"][:3] for message in outbox(war)) == ["ann", "ann", "bob", "bob"]


@pytest.mark.parametrize(
    ("to", "text", "cause"),
    [
        (["ann"], "Me?", "to yourself"),
        (["eve"], "Who?", "eve"),
        ([], "Hello", "empty"),
        (["bob"], " ", "empty"),
        (["bob"], "x" * 4001, "4,000|4000"),
        (["bob"], "My key is {key}", "key"),
    ],
    ids=["self", "stranger", "nobody", "empty", "long", "key"],
)
def test_a_letter_that_cannot_go_says_why(war, to, text, cause):
    answer = write(Door(war), "ann", to, text.format(key=war.view("ann")["key"]))
    assert answer.status_code == 422
    assert re.search(cause, answer.json["message"])
    assert not (war.path / "letters").exists()


def test_a_general_reads_no_letters(war):
    done("seat", war.path, "bob", "--bot", "--reason", "at sea")
    assert "A bot plays bob's seat" in write(Door(war), "ann", ["bob"], OFFER).json["message"]


def test_a_press_that_is_repeated_sends_one_letter(war, now):
    door = Door(war)
    for sender, reader in [("ann", "bob"), ("ann", "bob"), ("bob", "ann"), ("ann", "bob")]:
        now.pass_(seconds=5)
        assert write(door, sender, [reader], "Yes").status_code == 200
    assert door.get("bob", "/letters").text.count("<p>Yes</p>") == 3


def test_a_player_may_send_fifty_letters_in_a_day(war, now):
    door = Door(war)
    assert [write(door, "ann", ["bob"], f"{n}").status_code for n in range(51)][-2:] == [200, 422]
    assert write(door, "ann", ["moderator"], "Help").status_code == 200
    now.pass_(days=1)
    assert write(door, "ann", ["bob"], "Again").status_code == 200


@pytest.mark.parametrize(
    ("talk", "allowed"), [("public", ["all", "moderator"]), ("none", ["moderator"])]
)
def test_talk_limits_letters_and_messages_but_voids_no_orders(war, talk, allowed):
    messages = [{"to": to, "text": f"Dear {to}"} for to in ("bob", "all", "moderator")]
    war.send("ann", "harvest", message=messages)
    door = Door(configure(war, talk=talk))
    assert [m["to"] for m in messages if write(door, "cat", [m["to"]], "Hi").json["ok"]] == allowed
    assert door.put("cat", letter(war, "cat", "bob", OFFER)).status_code == 422
    assert "does not go" in pbem("check", war.inbox / "ann.toml", "--game", war.path).out
    done("run", war.path, "--allow-missing")
    assert war.view()["players"]["ann"]["played"] == ["harvest"]
    assert re.findall(r"Dear (\w+)", war.report("bob")) == allowed[:-1]
    assert [q["text"] for q in war.status()["waiting_questions"]] == ["Hi", "Dear moderator"]
    assert war.verdict()["verdict"] == "verified"


def test_a_letter_is_checked_and_submitted_as_one_but_is_no_order_file(war):
    file = war.write("ann.toml", letter(war, "ann", "bob", OFFER))
    assert "goes at once" in done("check", file, "--report", war.file("ann", "report.json"))
    assert "it is a letter and not orders" in war.run().err
    done("submit", war.path, file)
    assert OFFER in Door(war).get("bob").text


def test_orders_that_have_lost_their_card_are_no_letter(war):
    fetch(war, mail(letter(war, "ann", "bob", OFFER) + '[[march]]\nto = "1A"\nfrom.HA = "all"\n'))
    mails = to_whom(war)
    assert (list(mails), mails["ann"]["Subject"]) == (["ann"], "[war] Orders rejected")


def test_a_private_letter_changes_no_byte_of_a_third_players_files_mail_or_page(war, now):
    door = Door(configure(war, web={"url": "https://war.example.org"}))
    write(door, "bob", ["all"], "Good luck.")
    done("mail", "send", war.path)
    quiet = war.copy(war.path.parent / "quiet" / "war")
    write(door, "ann", ["bob"], OFFER)
    fetch(war, mail(letter(war, "bob", "ann", "Yes, and then for cat.")))
    fetch(war, mail(letter(war, "bob", "moderator", "Is that allowed?")))

    def seen(game, viewer):
        done("mail", "send", game.play().path)
        mails = b"".join(p.read_bytes() for p in sorted(game.path.glob(f"outbox/*-{viewer}.eml")))
        pages = [Door(game).get(viewer, r).text for r in ("", "/desk", "/letters", "/history/")]
        files = [path.read_bytes() for path in sorted(game.file(viewer, "").iterdir())]
        return re.sub(rb"={15}\d+==", b"", mails), pages, files  # MIME's boundaries are random

    assert seen(war, "cat") == seen(quiet, "cat")
    assert seen(war, "public") == seen(quiet, "public")
    assert seen(war, "ann") != seen(quiet, "ann")


def test_letters_are_in_their_readers_history_and_in_no_export(game, tmp_path):
    war = table(game, next_turn=24)
    write(Door(war), "ann", ["bob"], OFFER)
    war.play()
    for viewer, flags in [("bob", []), ("cat", ["--reveal"]), ("public", ["--reveal"])]:
        done("history", war.path, tmp_path / viewer, "--as", viewer, *flags)
        assert (OFFER in (tmp_path / viewer / "index.html").read_text()) == (viewer == "bob")
    done("export", war.path, tmp_path / "war.zip")
    with zipfile.ZipFile(tmp_path / "war.zip") as export:
        assert OFFER.encode() not in b"".join(map(export.read, export.namelist()))
    assert Game(tmp_path / "war.zip").verdict()["verdict"] == "verified"


def test_a_damaged_letter_is_named(war):
    write(Door(war), "ann", ["bob"], OFFER)
    war.edit("letters/000001.json", '"turn": ', '"turn": 1e999, "was": ')
    assert "000001.json" in pbem("status", war.path).err
    (war.path / "letters/000001.json").write_text("{")
    assert "000001.json" in pbem("status", war.path).err


def test_by_files_a_letter_comes_with_its_readers_next_report_and_nobody_elses(game):
    game.start(players={"cat": {"faction": "undead"}}, areas={"UA": {"hex": [0, 1], "home": "cat"}})
    done("say", game.path, "No turn next week.")
    quiet = game.copy(game.path.parent / "quiet" / "war")
    (file := game.path.with_name("ann.toml")).write_text(letter(game, "ann", "bob", "<b>Peace?"))
    assert "reaches bob, who will read it in the next report" in done("submit", game.path, file)
    assert "pass it on yourself" in done("say", game.path, "--to", "bob", "Water is shut.")
    assert game.status()["outbox"] == []
    page = game.play().file("bob", "report.html").read_text("utf-8")
    assert all(words in page for words in ("&lt;b&gt;Peace?", "Water is shut.", "No turn next"))
    quiet.play()
    for viewer in ("cat", "public"):
        for path in game.file(viewer, "").iterdir():
            assert path.read_bytes() == quiet.file(viewer, path.name).read_bytes()
    assert "Peace?" not in game.play().report("bob")
    assert game.verdict()["verdict"] == "verified"

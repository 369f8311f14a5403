"""Reaching the moderator, and the moderator's answers."""

import re

import pytest

from tests.support.driving import done, pbem
from tests.support.linking import Door
from tests.support.post import attached, configure, fetch, mail, orders, outbox, quoted, text_of
from tests.support.talking import letter, replied, table, to_whom

pytestmark = pytest.mark.usefixtures("no_pictures")
FROM_ANN = {"From": "Ann <ANN@example.org>", "To": "war@example.org", "Subject": "Help"}


@pytest.fixture
def war(prepared):
    return prepared(table, on_the_road=False)


def report_to(game, player):
    done("mail", "send", game.path, "--again", player)
    return to_whom(game)[player]


def waiting(game):
    return [(each["player"], each["text"]) for each in game.status()["waiting_questions"]]


def test_words_with_no_orders_are_passed_on_without_the_quotation_or_key(war):
    report, key = report_to(war, "ann"), war.view("ann")["key"]
    fetch(war, replied(report, f"Is water open?\nMy key is {key}\n\n{quoted(text_of(report))}"))
    mails = to_whom(war)
    assert mails.keys() == {"ann", "mod"}
    assert re.findall("(?m)^>.*", text_of(mails["mod"])) == ["> Is water open?", "> My key is"]
    assert mails["ann"]["Subject"] == "[war] Your words, with no orders, have gone to the moderator"
    assert "I found no orders" not in text_of(mails["ann"])
    assert "I have no valid orders from you for turn 1." in text_of(mails["ann"])
    assert waiting(war) == [("ann", "Is water open?\nMy key is")]
    assert "  > Is water open?" in done("status", war.path)


def test_words_beside_orders_go_to_nobody_and_the_receipt_says_how_to_ask(war):
    fetch(war, mail(f"I mean to crush bob.\n\n{orders(war, 'ann')}"))
    mails = to_whom(war)
    assert (list(mails), waiting(war)) == (["ann"], [])
    assert 'to = "moderator"' in text_of(mails["ann"])


def test_a_question_above_quoted_orders_is_passed_on_without_them(war):
    fetch(war, mail(sent := orders(war, "ann", "recruit")))
    fetch(war, mail(f"Did these arrive?\n\n{quoted(sent)}"))
    assert waiting(war) == [("ann", "Did these arrive?")]


@pytest.mark.parametrize("door", ["mail", "link", "file"])
def test_a_message_for_the_moderator_goes_at_once_and_only_once(war, door):
    more = '[[message]]\nto = ["moderator", "bob"]\ntext = "Is water open?"\n'
    for card in ("harvest", "recruit"):
        text = orders(war, "ann", card, more)
        {
            "mail": lambda text: fetch(war, mail(text)),
            "link": lambda text: Door(war).put("ann", text),
            "file": lambda text: war.write("ann.toml", text),
        }[door](text)
        done("mail", "send", war.path)
    assert [m["To"] for m in outbox(war) if "> Is water open?" in text_of(m)] == ["mod@example.org"]
    done("run", war.path, "--allow-missing")
    assert "Is water open?" in war.report("bob")
    assert waiting(war) == [("ann", "Is water open?")]


def test_mail_with_no_key_is_passed_on_and_answered_at_the_address_on_record(war):
    fetch(war, mail("I have lost my report.", headers=FROM_ANN | {"Reply-To": "eve@example.net"}))
    mails = to_whom(war)
    assert mails.keys() == {"ann", "mod"}
    assert "no key to prove it:\n\n> I have lost my report." in text_of(mails["mod"])
    assert attached(mails["ann"])["report.html"] == war.file("ann", "report.html").read_bytes()


def test_a_subject_alone_will_do(war):
    fetch(war, mail(headers=FROM_ANN | {"Subject": "Please resend my report"}))
    assert waiting(war) == [("ann", "Please resend my report")]


def test_orders_with_no_key_are_neither_used_nor_shown_to_the_moderator(war):
    fetch(war, mail('Shh.\nturn = 1\ncard = "harvest"', headers=FROM_ANN))
    mails = to_whom(war)
    assert "were not used" in text_of(mails["ann"])
    assert not re.search("Shh|harvest", text_of(mails["mod"]) + done("status", war.path))
    assert not any(war.inbox.iterdir())
    fetch(war, replied(mails["ann"], f"card = harvest\n\n{quoted(text_of(mails['ann']))}"))
    assert war.status()["players"]["ann"]["orders"] == "in"


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("Hello", {"From": "eve@example.net"}),
        ("Lunch?", {"To": "mod@example.org"}),
        ("Hello", {"Subject": "Re: [another-war] Turn 3"}),
        ('key = "abcd-efgh-ijkl-mnop"\nWhen?', {}),
        ("When?", {"References": f"<{'0' * 24}@pbem.invalid>"}),
        ("I am away.", {"Auto-Submitted": "auto-replied"}),
    ],
)
def test_other_mail_with_no_key_is_left_alone(war, body, headers):
    fetch(war, mail(body, headers=FROM_ANN | headers))
    assert (outbox(war), waiting(war)) == ([], [])


def test_a_forger_gets_ten_answers_sent_and_uses_up_nothing_of_the_players(war):
    for number in range(12):
        fetch(war, mail(f"Spam {number}", headers=FROM_ANN))
    assert sorted(message["To"][:3] for message in outbox(war)) == ["ann"] * 10 + ["mod"] * 10
    fetch(war, mail(orders(war, "ann")))
    assert "accepted" in to_whom(war)["ann"]["Subject"]
    fetch(war, mail(letter(war, "ann", "moderator", "That was not me.")))
    assert waiting(war)[-1] == ("ann", "That was not me.")


def test_a_resignation_that_is_taken_back_no_longer_waits_for_the_moderator(war):
    leaving = f'turn = 1\nkey = "{war.view("ann")["key"]}"\nresign = true'
    for number in range(2):
        fetch(war, mail(f"{leaving}\n# {number}"))
        assert "ann is resigning" in done("status", war.path)
        fetch(war, mail(orders(war, "ann", ["harvest", "recruit"][number])))
        assert waiting(war) == []
    done("run", war.path, "--allow-missing")
    assert waiting(war) == []


def test_the_moderator_is_told_of_a_resignation_and_hears_from_the_leaver(war):
    key = war.view("ann")["key"]
    fetch(war, mail(f'turn = 1\nkey = "{key}"\nresign = true'))
    assert to_whom(war)["mod"]["Subject"] == "[war] ann is resigning"
    assert "ann is resigning" in done("status", war.path)
    done("run", war.path, "--allow-missing")
    done("mail", "send", war.path)
    assert to_whom(war)["mod"]["Subject"] == "[war] ann has resigned"
    for text, headers in [(f'May I return?\nkey = "{key}"', {}), ("Please?", FROM_ANN)]:
        fetch(war, mail(text, headers=headers))
        answer = to_whom(war)["ann"]
        assert "Only the moderator can give it back" in text_of(answer)
        assert not attached(answer)
        assert "key =" not in text_of(answer)
    assert waiting(war)[1:] == [("ann", "May I return?"), ("ann", "Please?")]
    done("say", war.path, "--to", "ann", "Next turn.")
    assert "> Next turn." in text_of(to_whom(war)["ann"])


def test_one_command_answers_or_announces(war):
    for name in ("ann", "bob"):
        fetch(war, mail(letter(war, name, "moderator", "Is water open?")))
    outbox(war)
    done("say", war.path, "No turn next week.")
    announcement = to_whom(war)
    assert announcement.keys() == {"ann", "bob", "cat"}
    assert len(waiting(war)) == 2
    done("say", war.path, "--to", "Ann", "Only in winter.")
    assert list(to_whom(war)) == ["ann"]
    door = Door(war)
    assert [v for v in door.tokens if "Only in winter." in door.get(v).text] == ["ann"]
    done("say", war.path, "--dismiss", "bob")
    assert (waiting(war), outbox(war)) == ([], [])
    fetch(war, replied(announcement["cat"], "Good, I am away too."))
    assert to_whom(war).keys() == {"cat", "mod"}


def test_the_moderator_can_answer_by_replying(war):
    fetch(war, mail(letter(war, "ann", "moderator", "Is water open?")))
    question = to_whom(war)["mod"]
    fetch(war, replied(question, f"Only in winter.\n\n{quoted(text_of(question))}"))
    assert re.findall("(?m)^>.*", text_of(to_whom(war)["ann"])) == ["> Only in winter."]
    assert not waiting(war)


def test_nobody_else_can_speak_as_the_moderator(war):
    fetch(war, mail("Ann wins.", headers=FROM_ANN | {"From": "mod@example.org"}))
    assert not outbox(war)


@pytest.mark.parametrize(
    ("words", "status"), [([], 2), ([" "], 1), (["--to=eve", "Hi"], 1), (["Use {key}"], 1)]
)
def test_what_cannot_be_said_is_refused(war, words, status):
    typed = [word.format(key=war.view("ann")["key"]) for word in words]
    assert pbem("say", war.path, *typed).status == status
    assert not (war.path / "letters").exists()


def test_a_newcomer_has_the_seats_letters_but_not_the_leavers_to_the_moderator(war):
    fetch(war, mail(letter(war, "ann", "bob", "Peace?")))
    fetch(war, mail(letter(war, "ann", "moderator", "I am ill.")))
    done("seat", war.path, "ann", "--email", "eve@example.org", "--reason", "Eve takes over")
    for page in (Door(war).get("ann").text, war.file("ann", "history/index.html").read_text()):
        assert "Peace?" in page
        assert "I am ill." not in page


def test_with_no_moderators_address_a_question_waits_in_the_status(war):
    fetch(configure(war, mail={"moderator": ""}), mail("Help!", headers=FROM_ANN))
    assert (list(to_whom(war)), waiting(war)) == (["ann"], [("ann", "Help!")])


@pytest.mark.parametrize("words", ["Question: is water open?", "Wait: what is a decoy?"])
def test_a_question_that_begins_like_an_order_is_passed_on(war, words):
    report = report_to(war, "ann")
    fetch(war, replied(report, f"{words}\n\n{quoted(text_of(report))}"))
    assert waiting(war) == [("ann", words)]
    assert "away_until" in text_of(to_whom(war)["ann"])


def test_the_word_question_beside_orders_does_not_void_them(war):
    fetch(war, mail(f"Thanks for answering my question.\n\n{orders(war, 'ann')}"))
    assert war.status()["players"]["ann"]["orders"] == "in"


def test_the_answer_to_a_leaver_never_reaches_the_newcomer(war):
    fetch(war, mail(letter(war, "bob", "moderator", "I am ill.")))
    ours = to_whom(war)["mod"]
    said = done("seat", war.path, "bob", "--email=eve@example.org", "--name=Eve", "--reason=a swap")
    assert ("questions wait no longer" in said, waiting(war)) == (True, [])
    fetch(war, replied(ours, f"Get well.\n\n{quoted(text_of(ours))}"))
    mails = to_whom(war)
    assert (list(mails), "changed hands" in text_of(mails["mod"])) == (["mod"], True)
    done("say", war.path, "--to", "eve", "Welcome.")
    assert "> Welcome." in text_of(to_whom(war)["eve"])
    fetch(war, mail(letter(war, "bob", "ann", "Hello.")))
    assert to_whom(war)["ann"]["Subject"] == "[war] A letter from Eve (bob)"
    fetch(war, mail(letter(war, "ann", "eve", "Well met.")))
    assert "> Well met." in text_of(to_whom(war)["eve"])

"""What becomes of mail that a real SMTP server refuses, drops or must not be given."""

import shutil

import pytest

from tests.support.driving import done, pbem
from tests.support.post import fetch, mail, orders, send, summary

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("DATA", "554 5.7.1 You have exceeded the limit of messages per hour"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("MAIL", "550 5.4.5 Too many today"),
        ("DATA", "554 5.2.2 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
        ("DATA", "454 Throttling failure: Daily message quota exceeded"),
    ],
)
def test_a_sending_limit_is_not_blamed_on_an_address(road, served, step, reply):
    smtp = served(moderator="mod@example.org")
    smtp.refusals[step] = reply
    said = pbem("tick", road.path).err
    assert (said.count("reached its sending limit"), "address" in said) == (1, False)
    smtp.refusals.clear()
    done("tick", road.path)
    assert [to for to, _ in smtp.taken()] == ["ann@example.org", "bob@example.org"]


def test_a_dropped_line_loses_nothing_and_repeats_nothing(road, served):
    smtp = served()
    smtp.drop_after = 1
    assert send(road).status == 1
    smtp.drop_after = None
    assert send(road).status == 0
    assert [to for to, _ in smtp.taken()] == ["ann@example.org", "bob@example.org"]


@pytest.mark.parametrize(("reply", "tries"), [("451 Later", 2), ("550 No such user", 1)])
def test_a_tick_tries_again_after_4xx_and_waits_for_a_new_address_after_5xx(
    road, served, reply, tries
):
    smtp = served()
    smtp.replies["ann@example.org"] = reply
    assert reply in pbem("tick", road.path).err
    pbem("tick", road.path)
    assert smtp.tries.count("ann@example.org") == tries
    assert {to for to, _ in smtp.taken()} == {
        "bob@example.org",
        *["mod@example.org"] * (tries == 1),
    }
    road.edit("game.toml", "ann@example.org", "anne@example.org")
    done("tick", road.path)
    assert [(to, message["To"]) for to, message in smtp.taken()] == [("anne@example.org",) * 2]


def test_a_refusal_for_good_is_tried_again_after_a_day(road, served, now):
    smtp = served()
    smtp.replies = {f"{name}@example.org": "550 Over quota" for name in ("ann", "bob", "mod")}
    pbem("tick", road.path)
    pbem("tick", road.path)
    smtp.replies.clear()
    now.pass_(days=1)
    done("tick", road.path)
    assert {to for to, _ in smtp.taken()} == {f"{n}@example.org" for n in ("ann", "bob", "mod")}


def test_a_refusal_during_a_jump_of_the_clock_is_tried_again(road, served, now):
    smtp = served()
    smtp.replies["ann@example.org"] = "550 Over quota"
    now.pass_(days=365)
    pbem("tick", road.path)
    smtp.replies.clear()
    now.pass_(days=-364)
    done("tick", road.path)
    assert "ann@example.org" in {to for to, _ in smtp.taken()}


def test_a_mail_that_is_too_large_holds_up_no_other(road, served):
    smtp = served()
    smtp.controller.SMTP_kwargs["data_size_limit"] = 20_000
    fetch(road, mail(orders(road, "bob")))
    assert "552" in send(road).err
    assert "552" in send(road).err
    assert {to for to, _ in smtp.taken()} == {"bob@example.org", "mod@example.org"}


def test_one_whom_mail_cannot_reach_keeps_their_seat_and_the_moderator_hears(road, served, now):
    smtp = served()
    smtp.replies["ann@example.org"] = "451 Later"
    with (road.path / "game.toml").open("a") as file:
        file.write("[deadline]\nevery = '2 days'\nzone = 'UTC'\nmissed_turns = 1\n")
    pbem("tick", road.path)
    road.send("bob")
    now.pass_(days=1)
    pbem("tick", road.path)
    now.pass_(days=1)
    assert "The steward played for ann" in pbem("tick", road.path).out
    assert ("mod", "A mail was refused") in summary(message for _, message in smtp.taken())
    smtp.replies.clear()
    done("tick", road.path)
    done("tick", road.path)
    assert road.status()["players"]["ann"]["orders"] == "missing"


def test_two_players_at_one_address_get_nothing_until_that_is_allowed(road, served):
    smtp = served()
    road.edit("game.toml", "bob@example.org", "Ann@example.org")
    assert ("ann and bob have the same address" in send(road).err, smtp.tries) == (True, [])
    road.edit("game.toml", "[mail]", "[mail]\nshared_addresses = true")
    assert (send(road).status, len(smtp.taken())) == (0, 2)


def test_a_copy_of_a_game_sends_no_mail_but_a_moved_one_does(road, served, tmp_path):
    smtp = served()
    send(road)
    copy = road.copy(tmp_path / "backup")
    assert "This is a copy" in pbem("tick", copy.play().path).err
    shutil.rmtree(road.path)
    assert (send(copy).status, len(smtp.taken())) == (0, 4)

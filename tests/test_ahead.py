"""Orders that are sent a turn ahead."""

import pytest

from tests.support.absent import hand_in, ticked, under_way
from tests.support.driving import done, pbem
from tests.support.faults import failing
from tests.support.linking import Door
from tests.support.post import fetch, mail, outbox, quoted, text_of

pytestmark = pytest.mark.usefixtures("no_pages", "no_pictures", "rough_odds")
AHEAD = 'turn = 2\ncard = "harvest"\n'


@pytest.fixture
def war(prepared, now):
    return prepared(under_way)


def state(game, player="ann"):
    return game.status()["players"][player]["orders"]


def test_they_are_held_replaced_and_played_in_their_turn(war):
    first = hand_in(war, "ann", 'turn = 2\ncard = "recruit"')
    assert (first.status, state(war), war.status()["held"]) == (0, "missing", ["ann"])
    assert "NOT for turn 1" in first.out
    assert "no valid orders from you for turn 1" in first.out
    now_in_force = war.send("ann").read_bytes()
    assert "replace the orders that were held" in hand_in(war, "ann", AHEAD).out
    assert (war.inbox / "ann.toml").read_bytes() == now_in_force
    war.send("bob")
    assert "was not used" not in done("run", war.path)
    assert (state(war), war.status()["held"]) == ("in", [])
    (told,) = war.view("ann")["bulletins"]
    assert "Harvest" in " ".join(told["details"])
    assert "checked again, and are in force" in text_of(ticked(war)["ann"][0])
    war.send("bob", "recruit")
    ticked(war)
    assert war.view()["players"]["ann"]["played"] == ["fortify", "harvest"]
    assert war.verdict()["verdict"] == "verified"


def test_those_that_no_longer_hold_are_not_used_and_the_report_says_why(war):
    war.send("ann", "harvest")
    assert "play the same card" in hand_in(war, "ann", AHEAD).out
    war.send("bob")
    assert "can no longer be used" in text_of(ticked(war)["ann"][0])
    assert state(war) == "missing"


def test_bad_ones_and_those_further_ahead_are_refused(war):
    hand_in(war, "ann", AHEAD)
    for text in ('turn = 3\ncard = "recruit"', 'turn = 2\ncard = "nonsense"'):
        assert hand_in(war, "ann", text).status == 1
    assert Door(war).get("ann", "/orders/next").text == AHEAD


def test_a_new_year_frees_the_card_and_the_last_turn_has_none_after_it(game):
    game.start(next_turn=4, players={"ann": {"played": ["harvest"]}})
    assert hand_in(game, "ann", 'turn = 5\ncard = "harvest"').status == 0
    last = type(game)(game.path.with_name("last")).start(next_turn=4, rules={"years": 1})
    assert hand_in(last, "ann", 'turn = 5\ncard = "harvest"').status == 1


def test_a_mistyped_turn_is_plain_in_the_subject_and_the_reminder(war, now):
    fetch(war, mail(sent := f'key = "{war.view("ann")["key"]}"\n{AHEAD}'))
    (receipt,) = outbox(war)
    assert receipt["Subject"] == "[war] Orders held for turn 2, not for this turn"
    fetch(war, mail(f'card = "recruit"\n\n{quoted(text_of(receipt))}'))
    assert outbox(war)[0]["Subject"] == "[war] Orders accepted for turn 1"
    assert Door(war).get("ann", "/orders/next").text == sent
    hand_in(war, "bob", AHEAD)
    now.pass_(days=2)
    assert "do not count for turn 1" in text_of(ticked(war)["bob"][0])


def test_a_link_holds_only_when_asked_and_then_does_nothing_else(war):
    door = Door(war)

    def put_ahead(text, viewer="ann"):
        return door.client.put(f"/{door.tokens[viewer]}/orders/next", data=text).status_code

    assert door.put("ann", AHEAD).status_code == 422
    assert (put_ahead(AHEAD.replace("2", "1")), put_ahead(AHEAD, "public")) == (422, 403)
    assert (state(war), war.status()["held"]) == ("missing", [])
    assert (put_ahead(AHEAD), door.get("ann", "/orders").status_code) == (200, 404)
    assert "held for turn 2" in door.get("ann", "/desk").text
    assert door.get("bob", "/orders/next").status_code == 404


def test_a_link_says_first_that_the_card_is_this_turns_too(war):
    war.send("ann", "harvest")
    door, text = Door(war), 'turn = 2\ncard = "harvest"'
    told = door.client.put(f"/{door.tokens['ann']}/orders/next", data=text).json["message"]
    assert told.startswith("Your orders for turn 1 play the same card")
    assert "Held for turn 2: Harvest." in told
    assert "no march" not in told
    text = text.replace("harvest", "conquer")
    told = door.client.put(f"/{door.tokens['ann']}/orders/next", data=text).json["message"]
    assert "They have no march" in told


def test_they_change_no_byte_that_a_rival_sees(war, tmp_path):
    Door(war)
    seen = []
    for game in (war.copy(tmp_path / "other"), war):
        if game is war:
            hand_in(war, "ann", AHEAD)
        desk = Door(game).get("bob", "/desk").text
        reports = game.play().file("bob", "").parent
        files = [path for who in ("bob", "public") for path in sorted((reports / who).iterdir())]
        seen.append([desk, *(path.read_bytes() for path in files)])
    assert seen[0] == seen[1]


def test_a_season_of_nothing_but_held_orders_waits_to_be_seen(war, now):
    for name in ("ann", "bob"):
        hand_in(war, name, AHEAD)
    ticked(war.play())
    assert (war.status()["next_turn"], war.status()["waiting_for"]["reason"]) == (
        2,
        "all-sent-ahead",
    )
    hand_in(war, "bob", AHEAD)
    assert "Played turn 2" in done("tick", war.path)


def test_a_rollback_sets_them_aside_and_a_withdrawn_form_is_not_ahead(war):
    form = war.play().file("ann", "orders.toml").read_text("utf-8")
    hand_in(war, "ann", 'turn = 3\ncard = "harvest"')
    war.roll_back(0)
    assert "sent ahead are set aside" in war.report("ann")
    assert "sent ahead" not in war.report("bob")
    for text in (form, AHEAD):
        assert "has since been withdrawn" in hand_in(war, "ann", text).err
    fresh = war.file("bob", "orders.toml").read_text("utf-8").replace("turn = 1", "turn = 2")
    assert hand_in(war, "bob", fresh).status == 0
    assert war.status()["held"] == ["bob"]
    assert state(war.play().play()) == "missing"


def test_they_do_not_pass_to_a_newcomer(war):
    hand_in(war, "ann", AHEAD)
    done("seat", war.path, "ann", "--email=eve@example.org", "--reason=a swap")
    assert Door(war).get("ann", "/orders/next").status_code == 404
    assert state(war.play()) == "missing"


@pytest.mark.usefixtures("no_prose")
def test_a_run_that_is_killed_at_any_step_loses_none(war, tmp_path):
    hand_in(war, "ann", AHEAD)
    war.send("ann")
    war.send("bob")
    kinds = ("replace", "rename", "unlink")
    with failing(10**6, is_fatal=True, steps=kinds) as counted:
        done("run", war.copy(tmp_path / "victim").path)
    for step in range(len(counted.steps)):
        game = war.copy(tmp_path / "victim")
        with failing(step, is_fatal=True, steps=kinds):
            pbem("run", game.path)
        game.run("--turn", 1)
        assert [path.read_text() for path in game.inbox.iterdir()] == [AHEAD]

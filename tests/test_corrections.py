"""`pbem rollback`, `amend` and `seat`, and resigning."""

import pytest

from tests.support.driving import done, pbem

pytestmark = pytest.mark.usefixtures("no_pages")

BATTLE = {"card": "conquer", "march": [{"to": "1B", "from": {"HA": "all"}}]}


def cards_drawn(game):
    return [event["cards"] for event in game.view()["events"] if event["kind"] == "drew"]


def seat(game, *words):
    return pbem("seat", game.path, *words, "--reason", "moving house")


def test_a_rollback_keeps_everything_and_the_same_orders_draw_the_same_cards(road):
    drawn = cards_drawn(road.play(ann=BATTLE))
    road.play().send("ann", "harvest")
    before = road.snapshot()
    road.roll_back(0)
    assert set(before.values()) <= set(road.snapshot().values())
    assert road.view()["next_turn"] == 1
    assert (road.inbox / "ann.toml").read_bytes() == before["turns/01/orders/ann.toml"]
    done("run", road.path)
    assert cards_drawn(road) == drawn != []
    for viewer in ("ann", "bob", "public"):
        assert "withdrawing everything up to turn 2" in road.report(viewer)
        assert "Reason: a late file" in road.report(viewer)
    assert "a late file" not in road.play().report("ann")


def test_a_reshuffle_draws_other_cards_and_holds_through_a_later_rollback(road):
    drawn = cards_drawn(road.play(ann=BATTLE))
    road.roll_back(0, "--reshuffle")
    done("run", road.path)
    assert (again := cards_drawn(road)) != drawn
    assert "Every deck was reshuffled" in road.report("bob")
    road.roll_back(0)
    done("run", road.path)
    assert cards_drawn(road) == again
    assert road.verdict()["verdict"] == "verified"


def test_a_reshuffle_after_the_seed_was_revealed_cannot_be_worked_out(game, tmp_path):
    twin = game.start(next_turn=24).play().copy(tmp_path / "twin")
    for each in (game, twin):
        each.roll_back(0, "--reshuffle")
    assert game.view("moderator")["decks"] != twin.view("moderator")["decks"]
    assert game.play().verdict()["verdict"] == "verified"


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--to=1", "--reason=x"], 1, "latest already"),
        (["--to=5", "--reason=x"], 1, "no turn 5"),
        (["--to=0", "--reason= "], 1, "needs a reason"),
        (["--to=0", "--reason=" + "x" * 501], 1, "limit is 500"),
        (["--to=0"], 2, "reason"),
    ],
)
def test_a_bad_rollback_changes_nothing(road, words, status, cause):
    before = road.play().snapshot()
    result = pbem("rollback", road.path, *words)
    assert (result.status, cause in result.err, road.snapshot()) == (status, True, before)


def test_an_amendment_adds_to_the_archive_and_tells_each_what_they_may_see(road):
    before = road.play().snapshot()
    patch = """
    areas.1A.units = { Knights = 2 }
    areas.ha = { units.footman = 1, stronghold = false, rune = "decoy" }
    players.ann.tactics = ["ambush"]
    """
    assert road.amend(patch, "the map was misread").status == 0
    assert before.items() <= road.snapshot().items()
    truth = road.view("moderator")
    assert (truth["areas"]["1A"]["owner"], truth["areas"]["1A"]["units"]) == ("ann", {"knight": 2})
    assert truth["areas"]["HA"]["units"] == {"footman": 1, "knight": 1}
    assert len(truth["decks"]["tactics"]) == 49
    for _ in ("the reissued report", "and the next"):
        ann, bob = road.report("ann"), road.report("bob")
        assert "HA, units, footman: was 3, now 1" in bob
        assert "the map was misread" in bob
        assert "HA, rune: was real, now decoy" in ann
        assert "now Ambush" in ann
        assert "HA, rune" not in bob
        assert "Ambush" not in bob
        road.play()
    assert "misread" not in road.report("bob")


def test_an_amendment_to_a_secret_tells_a_rival_nothing_of_it(road, tmp_path):
    twin = road.copy(tmp_path / "twin")
    road.amend('areas.HA.rune = "decoy"')
    twin.amend("players.ann.standing.autumn = 'tactics'")
    assert road.view("bob") | {"audit": 0} == twin.view("bob") | {"audit": 0}


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ("\nareas.HA.units.footman = 9", "line 2 (areas.HA): An area holds 8 units"),
        ("areas.HA.units.archer = 1", "one faction's units"),
        ("areas.HA.units.fotman = 1", 'Did you mean "footman"'),
        ("next_turn = 3", "cannot change"),
        ("players.cat.faction = 'orcs'", "cannot change"),
        ("campaign.seed = 'x'", "cannot change"),
        ("areas.1D = false", "cannot change"),
        ("players.ann.influence = 3", "changes nothing"),
        ("players = 3", "should be a table"),
        ("[areas", "line 1"),
    ],
)
def test_a_bad_amendment_changes_nothing(road, patch, cause):
    before = road.snapshot()
    assert cause in road.amend(patch).err
    assert road.snapshot() == before


def test_a_rollback_withdraws_only_later_amendments(road):
    road.play().amend("players.ann.influence = 7")
    road.play().amend("players.ann.influence = 8")
    road.roll_back(1)
    assert road.view()["players"]["ann"]["influence"] == 7
    road.roll_back(0)
    assert road.play().view()["players"]["ann"]["influence"] == 3
    assert road.verdict()["verdict"] == "verified"


def test_a_new_holder_gets_a_new_key_the_history_and_the_address(road):
    road.edit("game.toml", 'email = ""', 'email = "old@example.org" # keep me')
    old_key = road.play().view("ann")["key"]
    road.send("ann", "harvest")
    assert "--email" in seat(road, "ann", "--person").err
    assert seat(road, "Ann", "--email", "Eve <eve@example.org>").status == 0
    assert '"eve@example.org" # keep me' in (road.path / "game.toml").read_text("utf-8")
    assert road.status()["players"]["ann"]["orders"] == "missing"
    assert "real rune" in road.file("ann", "history/turn-00.html").read_text("utf-8")
    assert "moving house" in road.report("bob")
    road.roll_back(0)
    road.send("ann", key=old_key)
    assert "not ann's key" in road.run().err
    road.send("ann", key=road.view("ann")["key"])
    assert road.run().status == 0


def test_a_seat_goes_to_a_general_and_back(road):
    assert seat(road, "bob", "--bot").status == 0
    assert "already" in seat(road, "bob", "--bot").err
    road.send("ann")
    done("run", road.path)
    assert "bob's seat to a bot" in road.report("ann")
    assert seat(road, "bob", "--person").status == 0
    assert road.status()["players"]["bob"]["orders"] == "missing"
    assert seat(road, "bob").status == 2


def test_a_player_resigns_with_a_farewell_and_a_rollback_undoes_it(road):
    file = road.write("bob.toml", "turn = 1\nresign = true\n[[message]]\nto = 'ann'\ntext = 'Bye'")
    assert "You resign" in done("check", file, "--game", road.path)
    road.send("ann")
    done("run", road.path)
    assert "bob has resigned" in road.report("public")
    assert "Bye" in road.report("ann")
    assert road.status()["players"]["bob"]["orders"] == "bot"
    road.roll_back(0)
    assert road.status()["players"]["bob"]["orders"] == "in"
    assert road.verdict()["verdict"] == "verified"


def test_false_sets_a_flag_and_a_misspelt_key_is_never_passed_over(game):
    game.start(next_turn=2, heroes={"maren": {"owner": "ann", "area": "HA", "routed": True}})
    game.amend("rules = { events = false, years = 3 }\nheroes.maren.routed = false")
    assert game.view()["rules"] == {"events": False, "years": 3, "runes_to_win": 6}
    assert "routed" not in game.view()["heroes"]["maren"]
    assert game.amend("areas.HA.stronghold = false\nrules.years = 5").status == 0
    assert "Did you mean" in game.amend("players.ann.influnce = false\nrules.years = 4").err


def test_an_amendment_shows_nothing_to_one_who_only_remembers_a_token(game):
    game.start(
        players={"ann": {"seen": {"EA": {"rune": "decoy", "turn": 1}}}},
        areas={"EA": {"rune": "decoy"}},
    ).amend('areas.EA.rune = "real"')
    assert "a decoy, when seen in turn 1" in game.report("ann")


def test_an_old_key_stays_dead_even_if_the_change_of_seat_is_damaged(road):
    old_key = road.view("bob")["key"]
    seat(road, "bob", "--person")
    (road.path / "corrections/01-seat-at-turn-00/save.toml").write_text("")
    road.roll_back(0)
    assert road.view("bob")["key"] != old_key


def test_a_rollback_drops_later_amendments_and_edited_orders(road):
    road.play().amend("players.ann.influence = 9")
    road.edit("turns/01/orders/ann.toml", "fortify", "harvest")
    assert "Back in the inbox: bob.toml." in road.roll_back(0)
    assert "amended" not in road.report("ann")

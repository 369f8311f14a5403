"""A game that is run by hand on a forum: posts to paste, and files that are handed over."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.reports.post_markup import BBCODE, MARKDOWN, Section, messages
from tests.support.driving import done, pbem

pytestmark = pytest.mark.usefixtures("no_pages", "rough_odds")
TAGS = "[/quote][b]x[/b] **y** @everyone"


def battle(road):
    words = [{"to": "all", "text": TAGS}, {"to": "bob", "text": "a secret pact"}]
    march = {"to": "1B", "from": {"HA": "all"}}
    road.play(ann={"card": "conquer", "march": march, "message": words})


def post(game, *flags):
    return done("show", game.path, "--post", *flags)


def test_a_post_has_the_public_briefing_and_the_story_in_short(prepared):
    text = post(game := prepared(battle), "bbcode")
    assert all(f"[*]{line}" in text for line in game.view()["briefing"])
    assert "Battle of" in text
    assert "(card " not in text
    assert "Next: your orders" in text
    assert "secret pact" not in text
    assert len(text) < len(game.report("public")) / 3
    assert "Battle of" not in post(game, "bbcode", "--brief")


def test_a_players_post_has_their_secrets_but_no_key(prepared):
    text = post(game := prepared(battle), "markdown", "--as", "bob")
    assert "secret pact" in text
    assert game.view("bob")["key"] not in text


def test_players_text_stays_text(prepared):
    bbcode, markdown = post(game := prepared(battle), "bbcode"), post(game, "markdown")
    assert "[quote][\u200b/quote][\u200bb]x[\u200b/b] **y** @\u200beveryone[/quote]" in bbcode
    assert "> \\[/quote\\]\\[b\\]x\\[/b\\] \\*\\*y\\*\\* @\u200beveryone" in markdown


def test_a_post_for_discord_shows_where_to_cut(road):
    road.play(ann={"message": [{"to": "all", "text": "ho " * 600}]})
    parts = re.split(r"\n\n-+ Cut here.*\n\n", post(road, "discord"))
    assert len(parts) > 1
    assert all(len(part) <= 2000 for part in parts)
    assert "Cut here" not in post(road, "markdown")


@given(
    st.lists(st.text("x *[@🐉", max_size=300), max_size=6),
    st.sampled_from([MARKDOWN, BBCODE]),
    st.integers(100, 400),
)
def test_splitting_loses_nothing_and_leaves_nothing_open(lines, dialect, most):
    parts = messages([Section("One", lines, "list"), Section("Two", lines, "list")], dialect, most)
    assert "".join(parts).count("x") == 2 * "".join(lines).count("x")
    for part in parts:
        assert 0 < len(part.encode("utf-16-le")) <= 2 * most
        assert part.count("[list]") == part.count("[/list]")
        assert not part.endswith("\\")


def handed(game, name, card="harvest", **keys):
    keys = {"turn": game.status()["next_turn"], "card": card, **keys}
    lines = [f"{key} = {value!r}\n" for key, value in keys.items()]
    (file := game.path.with_name(name)).write_text("".join(lines))
    return file


@pytest.mark.parametrize(("card", "outcome"), [("harvest", "accepted"), ("plunder", "rejected")])
def test_a_receipt_can_be_passed_back_unread(road, tmp_path, card, outcome):
    file, out = handed(road, "ann.toml", card), tmp_path / "receipt.txt"
    printed = pbem("submit", road.copy(tmp_path / "copy").path, file)
    quiet = pbem("submit", road.path, file, "--out", out)
    assert quiet.status == printed.status == (outcome == "rejected")
    assert out.read_text("utf-8").strip() == (printed.out + printed.err).strip()
    (line,) = (quiet.out + quiet.err).replace(str(out), "").splitlines()
    assert line.startswith(f"ann: orders {outcome}")
    assert card not in line.lower()


def test_a_file_from_nobody_is_refused_unread(road, tmp_path):
    (file := tmp_path / "x.toml").write_text('card = "conquer"\nmarch = {to = "1B" ambush\n[[[')
    status, _, err = pbem("submit", road.path, file, "--out", tmp_path / "receipt.txt")
    assert status == 1
    assert err.count("x.toml") == 1
    assert "whose orders" in err


@pytest.mark.parametrize("out", ["ann.toml", "war/orders/bob.toml", "war/game.toml", "war"])
def test_a_bad_place_for_the_receipt_is_refused_first(road, tmp_path, out):
    assert pbem("submit", road.path, handed(road, "ann.toml"), "--out", tmp_path / out).status == 1
    assert not list(road.inbox.glob("*"))


QUERY = "named for bob, but says that it is ann's"


@pytest.mark.parametrize("key", [{}, {"key": "not-a-key"}])
def test_a_file_with_two_names_is_queried_at_every_door(road, key):
    file = handed(road, "bob.toml", player="ann", **key)
    assert QUERY in pbem("submit", road.path, file).err
    assert QUERY in pbem("check", file, "--game", road.path).err
    road.write("bob.toml", file.read_text())
    assert {seat["orders"] for seat in road.status()["players"].values()} == {"missing"}
    assert QUERY in done("status", road.path)
    assert QUERY in road.run().err
    assert QUERY in pbem("tick", road.path).err
    assert pbem("tick", road.path).err == ""


def test_a_queried_file_displaces_nobodys_orders(road):
    doubtful = road.write("bob.toml", handed(road, "x.toml", player="ann").read_text()).read_bytes()
    for name in ("ann", "bob"):
        done("submit", road.path, handed(road, f"{name}.toml", "fortify", player=name))
    assert road.status()["players"]["bob"]["files"] == ["bob.submitted.toml"]
    assert "Played turn" in pbem("tick", road.path).out
    assert [seat["played"] for seat in road.view()["players"].values()] == [["fortify"]] * 2
    assert [path.read_bytes() for path in road.path.glob("turns/*/orders/unused/*")] == [doubtful]


@pytest.mark.parametrize(
    ("holder", "states"), [("ann", ["in", "missing"]), ("bob", ["missing", "rejected"])]
)
def test_a_right_key_settles_whose_it_is(road, holder, states):
    file = handed(road, "bob.toml", player="ann", key=road.view(holder)["key"])
    road.write("bob.toml", file.read_text())
    assert [seat["orders"] for seat in road.status()["players"].values()] == states

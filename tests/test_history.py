"""`pbem history` and `pbem map`."""

import re
import struct
from html import unescape

import pytest

from pbem import adjudication
from pbem.engine.views import view_of
from pbem.reports.history.rune_trail import RuneTrail
from pbem.reports.map import picture
from tests.support.driving import done, pbem
from tests.support.whole_games import whole_game

TO_1A = {"card": "conquer", "march": [{"to": "1A", "from": {"HA": {"footman": 1}}}]}
FED = {"ann": {"dials": {"food": 8}}}
RELIC = "the-pedlars-relic"


def history(game, *flags):
    out = game.path.with_name("site" + "".join(flags))
    done("history", game.path, out, *flags)
    return {path.name: path.read_text("utf-8") for path in out.iterdir()}


def test_each_turn_has_its_page_and_map_and_every_link_leads_somewhere(road, monkeypatch):
    road.play(ann=TO_1A).play()
    monkeypatch.delattr(adjudication, "play_season")  # it is made from what was stored
    site = history(road)
    assert len(site) == 7
    assert "ann marched on 1A" in site["turn-01.html"]
    assert "<b>ann</b> 1, 2, 2" in site["index.html"]
    assert_links_lead_somewhere(site)


def assert_links_lead_somewhere(site):
    for name, page in site.items():
        ids = re.findall(r' id="([^"]*)"', page)
        assert len(ids) == len(set(ids))
        for file, anchor in re.findall(r'(?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', page):
            assert not anchor or f'id="{anchor}"' in site[file or name]
            assert (file or name) in site


def test_a_history_shows_only_what_its_viewer_knew_and_no_key(road):
    road.play(ann={"message": {"to": "bob", "text": "Hush"}})
    public, bob = "".join(history(road).values()), "".join(history(road, "--as", "bob").values())
    assert ("decoy rune" in bob, "Hush" in bob, "real rune." in bob) == (True, True, False)
    assert ("decoy rune" in public, "Hush" in public) == (False, False)
    assert road.view("bob")["key"] not in bob


def test_only_a_finished_game_is_revealed_and_private_messages_never_are(game):
    game.start(
        next_turn=23, players={"ann": {"tactics": ["ambush"]}}, areas={"HA": {"rune": "real"}}
    )
    game.play(ann={"message": {"to": "bob", "text": "Hush"}, "event": {"bid": 7}})
    assert "not over" in pbem("history", game.path, game.path.with_name("x"), "--reveal").err
    assert "Ambush" not in history(game.play())["turn-23.html"]
    site = history(game, "--reveal")
    assert all(secret in site["turn-23.html"] for secret in ("Ambush", "real rune.", "bid = 7"))
    assert "Hush" not in "".join(site.values())


def words(page, section):
    found = re.search(f'<section id="{section}".*?</section>', page, re.DOTALL).group()
    return " ".join(unescape(re.sub("<.*?>", " ", found)).split())


def march(to, origin, footmen):
    return {"card": "conquer", "march": [{"to": to, "from": {origin: {"footman": footmen}}}]}


def fortify(*areas, swap):
    return {"card": "fortify", "fortify": {"runes": list(areas), "swap": swap}}


def race(game):
    """ann has one real rune and a decoy. One more lies in the open, and bob holds the third."""
    areas = {
        "HA": {"units": {"footman": 1}, "rune": "real"},
        "1A": {"owner": "ann", "units": {"footman": 8}, "rune": "decoy", "name": "<b>Mill"},
        "1B": {"rune": "real"},
        "1C": {"owner": "bob", "units": {"archer": 1}, "rune": "real"},
    }
    return game.start(next_turn=4, rules={"runes_to_win": 3}, areas=areas, players=FED)


def test_a_revealed_history_tells_of_each_rune_and_how_the_winner_won(game):
    race(game).play(ann=fortify("HA", "1A", swap=False))
    game.play(ann=fortify("HA", "1A", swap=True))
    game.play(ann=march("1B", "1A", 1) | {"card": "mobilize"}).play(ann=march("1C", "1A", 6))
    site = history(game, "--reveal")
    assert_links_lead_somewhere(site)
    assert "<b>Mill" not in "".join(site.values())
    capture = "ann beat bob at 1C, and captured its real rune. ann 2 → 3 bob 1 → 0"
    assert words(site["index.html"], "runes").endswith(
        "Winter of year 1 ann bluffed: the tokens of <b>Mill (1A) and HA were taken up, and put "
        "back as they were. The real rune stayed in HA. "
        "Spring of year 2 ann swapped two tokens in secret: the real rune went from HA to "
        "<b>Mill (1A), and a decoy took its place. "
        "Summer of year 2 ann took 1B, where a real rune lay unclaimed. ann 1 → 2 "
        f"Autumn of year 2 {capture}"
    )
    winner = words(site["index.html"], "winner")
    assert winner.startswith(
        "How ann won ann won in the autumn of year 2, by holding 3 real runes. The nearest rival "
        "was bob, with 0 real runes. ann led alone from the summer of year 2 on. "
        f"The deciding rune {capture} The winner's real runes "
        "<b>Mill (1A): a rune held from the start. 1B: a rune taken in the summer of year 2. "
        "1C: a rune taken from bob in the autumn of year 2."
    )
    assert '<a href="turn-04.html#map">Open a map that zooms</a>' in site["index.html"]
    assert 'id="map"' in site["turn-04.html"]
    assert winner.endswith("ann 1, 1, 1, 2, 3 bob 1, 1, 1, 1, 0")
    assert "ann bluffed" in site["turn-04.html"]

    for flags in ([], ["--as=bob"]):
        unrevealed = "".join(history(game, *flags).values())
        assert not re.search('bluffed|in secret:|class="moment"|<b>Real runes', unrevealed)


def test_an_unrevealed_history_is_the_same_whatever_a_rival_hid(game, tmp_path):
    other = race(game).copy(tmp_path / "other" / game.path.name)
    game.play(ann=fortify("HA", "1A", swap=True))
    other.play(ann=fortify("HA", "1A", swap=False))
    for viewer in ("--as=public", "--as=bob"):
        assert history(game, viewer) == history(other, viewer)
    assert "ann bluffed" in history(other, "--as=moderator")["index.html"]


def test_a_rune_won_at_auction_and_a_win_on_time_are_told(game):
    players = {"ann": {"influence": 3}, "bob": {"influence": 9}}
    areas, rules = {"EA": {"rune": "real"}}, {"events": True}
    game.start(next_turn=24, rules=rules, season_card=RELIC, players=players, areas=areas)
    hide = {"hide_real": ["HA"], "hide_decoy": ["1A"]}
    index = history(game.play(ann={"event": {"bid": 2}, "standing": hide}), "--reveal")[
        "index.html"
    ]
    assert words(index, "runes").endswith(
        "ann gained a rune by bidding 2 influence for The Pedlar's Relic. "
        "It was hidden in HA, with a decoy in 1A. ann 0 → 1"
    )
    assert words(index, "winner").startswith(
        "How bob won Time ran out after the winter of year 6, and bob won with 1 real rune. "
        "Influence broke the tie with ann: 9 against 1."
    )


def test_a_rune_that_is_left_behind_or_amended_away_is_accounted_for(game):
    race(game).play(ann=march("1B", "1A", 8)).play(ann=march("1A", "1B", 8))
    game.amend('areas.1C.rune = "decoy"')
    assert words(history(game, "--as=moderator")["index.html"], "runes").endswith(
        "ann no longer held 1B, so its real rune counted for nobody. ann 2 → 1 The moderator's "
        "amendment changed where the real runes lay, or who held them. bob 1 → 0"
    )


def test_a_rune_that_its_holder_had_left_is_not_said_to_be_taken_from_them(game):
    leaving = {"card": "mobilize", "march": [{"to": "1D", "from": {"1C": "all"}}]}
    race(game).play(ann=march("1B", "1A", 7), bob=leaving)
    game.play(ann=march("1C", "1B", 6) | {"card": "mobilize"})
    index = history(game, "--reveal")["index.html"]
    assert "1C: a rune taken in the spring of year 2." in words(index, "winner")


def test_the_story_accounts_for_every_rune_of_a_whole_game():
    seasons = list(whole_game(players=3, number=1))
    start = seasons[0].before
    views = [
        view_of(start, "moderator"),
        *(view_of(s.after, "moderator", s.events) for s in seasons),
    ]
    trail, held = RuneTrail(views), {name: start.runes(name) for name in start.players}
    for turn, season in enumerate(seasons, 1):
        for moment in trail.moments[turn]:
            for player, before, after in moment.swings:
                assert held[player] == before
                held[player] = after
        assert held == {name: season.after.runes(name) for name in held}
    assert held != {name: start.runes(name) for name in held}


def test_a_history_writes_over_nothing_but_a_history(road):
    history(road.play())
    road.roll_back(0)
    assert "turn-01.html" not in history(road)
    assert "already exists" in pbem("history", road.path, road.path).err
    assert (
        "already exists" in pbem("history", road.path, road.path.with_name("site"), "--as=ann").err
    )


def test_the_png_has_its_labels_on_a_machine_with_no_fonts(road, tmp_path, monkeypatch):
    draw, out = picture.svg_to_bytes, tmp_path / "map.png"

    def drawn(change):
        def without_system_fonts(svg, **options):
            return draw(change(svg), **options | {"skip_system_fonts": True})

        monkeypatch.setattr(picture, "svg_to_bytes", without_system_fonts)
        done("map", road.path, out)
        return out.read_bytes()

    labelled = drawn(str)
    assert labelled.startswith(b"\x89PNG")
    assert struct.unpack(">I", labelled[16:20])[0] > 1000
    for label in (">1C<", ">bob, elves<"):
        assert drawn(lambda svg, label=label: svg.replace(label, "><")) != labelled


def test_the_png_shows_a_secret_only_to_its_owner(road, tmp_path):
    def png(game, viewer):
        done("map", game.path, tmp_path / "map.png", "--as", viewer)
        return (tmp_path / "map.png").read_bytes()

    other = road.copy(tmp_path / "other")
    other.amend('areas.HA.rune = "decoy"')
    assert png(road, "bob") == png(other, "bob")
    assert png(road, "ann") != png(other, "ann")


@pytest.mark.parametrize("flags", [["map.jpg"], ["map.png", "--turn=3"], ["map.png", "--as=zed"]])
def test_a_map_that_cannot_be_drawn_is_refused(road, tmp_path, flags):
    assert pbem("map", road.path, tmp_path / flags[0], *flags[1:]).status == 1
    assert not (tmp_path / flags[0]).exists()

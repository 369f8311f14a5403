"""`pbem history` and `pbem map`."""

import re
import struct

import pytest

from pbem import adjudication
from pbem.reports.map import picture
from tests.support.driving import done, pbem

TO_1A = {"card": "conquer", "march": [{"to": "1A", "from": {"HA": {"footman": 1}}}]}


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
    for name, page in site.items():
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

"""Whatever an entry loses, the rollback that pbem recommends works, and no old key comes back."""

import json
import re
import shlex
import shutil

import pytest

from pbem.campaign.storage.archive import Archive
from tests.support.driving import Game, done, pbem
from tests.support.post import configure, outbox
from tests.support.sweeps import in_turn

pytestmark = [pytest.mark.xdist_group("damage"), pytest.mark.usefixtures("no_pictures", "no_prose")]


def reseat(game):
    done("seat", game.path, "bob", "--email=eve@example.org", "--reason=a leak")


HISTORY = {
    "season": Game.play,
    "amendment": lambda game: game.amend("players.ann.influence = 9"),
    "second season": Game.play,
    "seat": reseat,
    "rollback past a seat": lambda game: game.roll_back(1),
    "season again": Game.play,
    "seat again": reseat,
    "season after a seat": Game.play,
    "reshuffle": lambda game: game.roll_back(2, "--reshuffle"),
}


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """The game after each step, with the keys that bob had before his present one."""
    place = tmp_path_factory.mktemp("stages")
    game, found, keys = configure(Game(place / "war").start()), {}, set()
    for name, step in HISTORY.items():
        keys.add(game.view("bob")["key"])
        step(game)
        found[name] = game.copy(place / name), keys - {game.view("bob")["key"]}
    return found


def lose(entry, names):
    for path in entry.iterdir():
        if names is None or path.name in names:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def follow_advice(game):
    """Whether there was any."""
    site = game.path.with_name("site")
    shutil.rmtree(site, ignore_errors=True)
    told = pbem("status", game.path).err + pbem("history", game.path, site).err
    if advice := re.search(r"pbem (rollback GAME .*)", told):
        done(*[game.path if word == "GAME" else word for word in shlex.split(advice[1])])
    else:
        assert not told
    return bool(advice)


def assert_plays_on(game, old_keys):
    assert game.view("bob")["key"] not in old_keys
    done("run", game.path, "--allow-missing")
    assert game.view("bob")["key"] not in old_keys
    assert (verdict := game.verdict())["verdict"] == "verified", verdict


@pytest.mark.parametrize("stage", HISTORY)
def test_the_present_may_lose_any_file_or_all(stages, tmp_path, stage):
    original, old_keys = stages[stage]
    present = Archive(original.path).present
    names = [path.name for path in present.path.iterdir() if path.name != "withdrawn"]
    needed = {"save.toml", "record.json", "events.json"}
    singly = names if present.is_correction else needed
    losses = [None, {"save.toml", "correction.toml"}, *({name} for name in sorted(singly))]
    for lost in in_turn(losses, list(HISTORY).index(stage), one_in=3):
        game = original.copy(tmp_path / "war")
        lose(Archive(game.path).present.path, lost)
        if lost is None or lost & needed:
            assert follow_advice(game), lost
        else:
            assert game.verdict()["verdict"] == "tampered", lost
            game.roll_back(present.turn)
        assert_plays_on(game, old_keys)


@pytest.mark.parametrize("stage", ["season after a seat", "reshuffle"])
@pytest.mark.parametrize("lost", [None, {"record.json"}], ids=["all", "record"])
def test_a_rollback_works_past_any_damaged_entry(stages, tmp_path, stage, lost):
    original, old_keys = stages[stage]
    for entry in in_turn(Archive(original.path).entries[1:], bool(lost)):
        game = original.copy(tmp_path / "war")
        lose(game.path / entry.path.relative_to(original.path), lost)
        if not follow_advice(game):
            game.roll_back(0)
        assert_plays_on(game, old_keys)


def test_only_a_seat_that_may_have_changed_hands_gets_a_new_key(stages, tmp_path):
    original, _ = stages["seat"]
    for lost, rekeyed in (({"save.toml"}, "bob"), (None, "ann, bob")):
        game = original.copy(tmp_path / "war")
        lose(Archive(game.path).present.path, lost)
        assert f"these have new keys: {rekeyed}." in game.roll_back(2)
        assert (game.view("ann")["key"] == original.view("ann")["key"]) == (rekeyed == "bob")


def test_a_lost_rollback_s_numbers_are_not_used_again(stages, tmp_path):
    game = stages["rollback past a seat"][0].copy(tmp_path / "war")
    done("mail", "send", game.path)
    outbox(game)
    kept = shutil.copy(game.file("ann", "report.json"), tmp_path)
    link = json.loads(game.file("ann", "report.json").read_bytes())["audit"]["link"]
    lose(Archive(game.path).present.path, None)
    assert follow_advice(game)
    assert game.view("ann")["audit"]["link"] > link
    assert game.verdict(kept)["verdict"] == "verified"
    done("mail", "send", game.path)
    assert {message["To"] for message in outbox(game)} == {"ann@example.org", "eve@example.org"}

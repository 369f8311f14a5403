"""Nothing is lost, whatever befalls a command or a game's folder."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from pbem.campaign import publishing, run
from tests.kills import kill_runs
from tests.support.driving import Game, done, pbem
from tests.support.faults import failing
from tests.support.sweeps import sampled_steps

pytestmark = pytest.mark.usefixtures("no_pages")


def a_run(game):
    game.send("ann", "recruit")
    game.send("bob")
    return ["run"]


def a_rollback(game):
    game.play().play()
    game.send("ann", "harvest")
    return ["rollback", "--to=0", "--reason=why not"]


def an_amendment(game):
    game.send("ann")
    (patch := game.path.with_name("patch.toml")).write_text("players.ann.influence = 9")
    return ["amend", patch, "--reason=why not"]


@pytest.mark.parametrize("is_fatal", [False, True], ids=["disk full", "killed"])
@pytest.mark.parametrize("prepare", [a_run, a_rollback, an_amendment])
def test_a_failure_at_any_step_leaves_the_old_game_or_the_new(
    road, tmp_path, no_prose, prepare, is_fatal
):
    verb, *words = prepare(road)
    whole = road.copy(tmp_path / "whole")
    with failing(10**6, is_fatal) as counted:
        done(verb, whole.path, *words)
    old, new, outcomes = road.snapshot(), whole.snapshot(), set()
    for step in sampled_steps(counted.steps, is_fatal):
        game, result = road.copy(tmp_path / "victim"), None
        with failing(step, is_fatal) as fault:
            result = pbem(verb, game.path, *words)
        assert fault.happened
        game.status()
        outcomes.add(is_new := game.snapshot() == new)
        assert is_new or game.snapshot() == old, fault.steps
        assert result is None or result.status == (not is_new), fault.steps
    assert outcomes == {False, True}
    assert {"write", "fsync", "rename"} <= set(counted.steps)


def test_everything_is_flushed_before_the_rename(road, monkeypatch):
    flushed, rename = set(), os.rename

    def checked(source, target):
        if Path(target).name == "01":
            everything = [Path(source), *Path(source).rglob("*")]
            assert {path.stat().st_ino for path in everything} <= flushed
            flushed.clear()
        rename(source, target)

    monkeypatch.setattr(os, "fsync", lambda handle: flushed.add(os.fstat(handle).st_ino))
    monkeypatch.setattr(os, "rename", checked)
    road.play()
    assert (road.path / "turns").stat().st_ino in flushed
    assert (road.path / "turns/01").stat().st_ino not in flushed


def test_real_kills_lose_nothing(tmp_path):
    assert kill_runs(tmp_path, 2).total() == 2


def test_two_runs_at_once_advance_one_season(road):
    command = [sys.executable, "-m", "pbem", "run", road.path, "--allow-missing"]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in "ab"]
    assert sorted(run.wait() for run in runs) == [0, 1]
    assert road.view()["next_turn"] == 2


def test_orders_that_arrive_during_a_run_are_kept(road, monkeypatch):
    def interrupted(*arguments):
        road.write("ann.toml", "turn = 1\ncard = 'harvest'")
        road.write("early.toml", "turn = 2\nplayer = 'bob'\ncard = 'harvest'")
        return publishing.entry_files(*arguments)

    a_run(road)
    monkeypatch.setattr(run, "entry_files", interrupted)
    assert "ann.toml was not used, and is still there" in done("run", road.path)
    assert sorted(path.name for path in road.inbox.iterdir()) == ["ann.toml", "early.toml"]


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (lambda raw: b"", "is empty"),
        (lambda raw: raw[: len(raw) // 2], "is cut short"),
        (lambda raw: raw[:-9], "is cut short"),
        (lambda raw: raw.replace(b"footman = 3", b"footman = 4"), "has been edited since"),
        (lambda raw: None, "is missing"),
    ],
)
def test_a_damaged_save_is_named_and_the_way_back_works(road, harm, named):
    before, save = road.play().play().view("moderator"), road.path / "turns/02/save.toml"
    save.unlink() if (raw := harm(save.read_bytes())) is None else save.write_bytes(raw)
    told = pbem("status", road.path).err
    assert f"save.toml: This file {named}" in told
    assert "last good turn before it is 1" in told
    assert "pbem rollback GAME --to 1" in told
    road.roll_back(1)
    done("run", road.path)
    assert all(road.view("moderator")[key] == before[key] for key in ("areas", "players", "decks"))
    assert road.verdict()["verdict"] == "verified"
    assert "02/save.toml is damaged, but has been withdrawn" in road.verdict()["notes"][0]


@pytest.mark.parametrize("name", ["record.json", "save.toml", "events.json"])
def test_a_damaged_correction_can_be_withdrawn(road, name):
    road.play().amend("players.ann.influence = 9")
    (road.path / "corrections/01-amendment-at-turn-01" / name).write_text("")
    assert "--to 1" in road.run("--allow-missing").err
    road.roll_back(1)
    assert road.play().view()["players"]["ann"]["influence"] == 3
    assert road.verdict()["verdict"] == "verified"


def test_a_newer_format_is_refused_naming_both_versions(road):
    road.edit("turns/00/save.toml", "format = 2", "format = 3")
    road.edit("turns/00/save.toml", 'version = "', 'version = "7.')
    told = road.run().err
    assert "format 3, from pbem 7." in told
    assert "reads up to format 2" in told


def test_a_folder_survives_zipping_and_changed_line_ends(road, tmp_path):
    road.play(ann={"card": "recruit"})
    shutil.unpack_archive(
        shutil.make_archive(tmp_path / "war", "zip", road.path), tmp_path / "there"
    )
    moved = Game(tmp_path / "there")
    for name, raw in moved.snapshot().items():
        (moved.path / name).write_bytes(raw.replace(b"\n", b"\r\n"))
    (moved.path / ".lock").unlink()
    moved.inbox.rmdir()  # git keeps no empty folder
    (moved.path / "turns/01 (conflicted copy)").mkdir()
    done("run", moved.path, "--allow-missing")
    assert moved.verdict()["verdict"] == "verified"


def test_archived_names_suit_windows_too(road):
    road.write('Re: "orders"?.', "nonsense")
    done("run", road.path, "--allow-missing")
    assert not any(set(name) & set(':"?') or name.endswith(".") for name in road.snapshot())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_secrets_are_for_their_owner_alone(road):
    road.play().roll_back(0)
    paths = [road.path, *(path for path in road.path.rglob("*") if path.is_file())]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []

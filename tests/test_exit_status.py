"""Status 1 means that nothing changed, whatever fails and whenever it does."""

import errno
import io
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

import pytest

from pbem.campaign import demo
from pbem.campaign.storage.changes import has_changed
from pbem.cli import main
from tests.support.driving import ROOT, Game, done, pbem
from tests.support.faults import failing
from tests.support.post import configure, mail, orders
from tests.support.sweeps import sampled_steps

pytestmark = [
    pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs /dev/full"),
    pytest.mark.usefixtures("no_pictures", "now", "_brief"),
]

CHANGING = {
    "new": "new deep/er/peace --scenario war-scenario.toml",
    "run": "run war --allow-missing",
    "rollback": "rollback war --to 0 --reason why",
    "amend": "amend war patch.toml --reason why",
    "seat": "seat war bob --email eve@example.org --reason why",
    "deadline": "deadline war --pause",
    "export": "export over share/over.zip",
    "map": "map war maps/map.png",
    "history": "history war empty",
    "history again": "history war site",
    "pack": "pack empty",
    "demo": "demo empty",
    "--out": "schema --out patch.toml",
}
STEP_BY_STEP = {
    "fetch": "mail fetch war --from mail.eml",
    "send": "mail send war",
    "tick": "tick war over",
}
EVERY = CHANGING | STEP_BY_STEP
PRINTING = [
    "status war",
    "show war",
    "verify war --json",
    "bot war/turns/01/reports/ann/report.json",
    "check war/orders/ann.toml --game war",
    "odds --attacker footman --battles 1",
    "schema",
    "reference",
    "--version",
    "--help",
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    place = tmp_path_factory.mktemp("original")
    war = configure(Game(place / "war").start(), mail={"read_from": "../mail.eml"})
    war.play().play()
    done("history", war.path, place / "site")
    war.roll_back(1)
    (war.inbox / "bob.toml").unlink()
    (place / "mail.eml").write_bytes(mail(orders(war, "bob")))
    (place / "patch.toml").write_text("players.ann.influence = 9")
    (place / "empty").mkdir()
    configure(Game(place / "over").start(next_turn=4, rules={"years": 1})).play()
    return place


@pytest.fixture
def afresh(original, tmp_path, monkeypatch):
    """Makes the working folder a new copy of the original, and gives its contents."""
    numbers = count()

    def copy():
        monkeypatch.chdir(shutil.copytree(original, tmp_path / str(next(numbers))))
        return contents()

    return copy


@pytest.fixture
def _brief(monkeypatch, no_prose):
    """Every report and season is written by the same loop, so one of each is enough."""
    play = demo.play_demo
    monkeypatch.setattr(demo, "play_demo", lambda folder: [next(play(folder))])


def contents():
    found = {}
    for place, folders, files in os.walk("."):  # `rglob` would ask the disk thrice as often
        found |= {Path(place, name): False for name in folders}
        found |= {(path := Path(place, name)): path.read_bytes() for name in files}
    return found


def lasting(found):
    """Without what the next command may have to move or tidy away."""
    return {
        path
        for path in found
        if not any(part.startswith(".") for part in path.parts) and "withdrawn" not in path.parts
        if path.parts[:2] != ("war", "orders")
    }


@contextmanager
def broken(kind):
    if kind == "closed":
        yield None
        return
    if kind == "pipe":
        reading, target = os.pipe()
        os.close(reading)
    else:
        target = os.open("/dev/full", os.O_WRONLY)
    with os.fdopen(target, "w", encoding="utf-8", buffering=1) as stream:
        yield stream


def status_with(command, out, err):
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as end:
        main(command.split())
    return end.value.code


@pytest.mark.parametrize("name", EVERY)
def test_a_command_that_cannot_print_still_does_all_its_work(afresh, name):
    before = afresh()
    done(*EVERY[name].split())
    whole = contents()
    assert whole != before
    afresh()
    with broken("full") as out, broken("pipe") as err:
        assert status_with(EVERY[name], out, err) == 0
    assert contents().keys() == whole.keys()
    afresh()
    with broken("pipe") as out:
        assert status_with(EVERY[name], out, told := io.StringIO()) == 0
    assert contents().keys() == whole.keys()
    assert "has done its work" in told.getvalue()
    assert "again" not in told.getvalue()


@pytest.mark.parametrize("command", PRINTING)
def test_a_command_that_only_prints_fails_if_it_cannot(afresh, command):
    afresh()
    done(*command.split())
    for kind in ("full", "pipe", "closed"):
        with broken(kind) as out:
            assert status_with(command, out, told := io.StringIO()) == 1
        assert ("standard output" in told.getvalue()) == (kind != "pipe")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("run war --allow-missing >/dev/full 2>&1", 0),
        ("deadline war --pause >&- 2>&-", 0),
        ("run war 2>/dev/full", 1),
        ("status war >/dev/full", 1),
        ("run --nonsense 2>/dev/full", 2),
    ],
)
def test_the_flush_at_exit_does_not_spoil_the_status(afresh, command, status):
    before = afresh()
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": ""}
    line = ["sh", "-c", f'"$0" -m pbem {command}', sys.executable]
    ended = subprocess.run(line, env=environment, capture_output=True, text=True, check=False)
    assert ended.returncode == status
    assert "Exception" not in ended.stderr
    assert (contents() == before) == bool(status)


@pytest.mark.parametrize("name", CHANGING)
def test_a_disk_fault_gives_0_with_the_work_done_or_1_with_nothing_left(afresh, name):
    words, statuses = CHANGING[name].split(), set()
    afresh()
    with failing(10**6, is_fatal=False) as counted:
        done(*words)
    whole, steps = lasting(contents()), counted.steps
    before, result = afresh(), None
    for step in sampled_steps(steps, name):
        if result and not result.status:  # or else it has been seen to change nothing
            afresh()
        with failing(step, is_fatal=False):
            result = pbem(*words)
        statuses.add(result.status)
        if result.status:
            assert contents() == before, (step, steps[step])
        else:
            assert contents() != before
            assert lasting(contents()) >= whole, (step, steps[step])
            assert "command again" not in result.err
    assert statuses == {0, 1}


@pytest.mark.parametrize("name", ["new", "run", "rollback", "amend", "seat"])
def test_a_failed_read_after_the_change_gives_0(afresh, monkeypatch, name):
    def listing(*arguments, real=os.listdir):
        if has_changed():
            raise OSError(errno.EIO, "Input/output error")
        return real(*arguments)

    def looking(*arguments, real=os.stat, **options):
        listing(".")
        return real(*arguments, **options)

    before = afresh()
    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", listing)
        patch.setattr(os, "stat", looking)
        result = pbem(*CHANGING[name].split())
    assert result.status == 0
    assert "command again" not in result.err
    assert lasting(contents()) != lasting(before)


def test_a_fetch_that_stops_half_way_gives_3_and_the_next_finishes_it(afresh):
    def mail_and_orders(found):
        return {
            p: raw
            for p, raw in found.items()
            if raw and p.name not in ("state.json", "submitted.json")
        }

    words, statuses = STEP_BY_STEP["fetch"].split(), set()
    afresh()
    with failing(10**6, is_fatal=False) as counted:
        done(*words)
    for step in sampled_steps(counted.steps, "fetch"):
        before = afresh()
        with failing(step, is_fatal=False):
            status = pbem(*words).status
        statuses.add(status)
        assert (mail_and_orders(contents()) == mail_and_orders(before)) == (status == 1)
        done(*words)
        assert Game(Path("war")).status()["ready"]
    assert statuses >= {1, 3}


def test_no_crash_leaves_the_new_key_with_the_old_address(afresh):
    seen = set()
    for step in count():
        afresh()
        old_key = (war := Game(Path("war"))).view("bob")["key"]
        with failing(step, is_fatal=True, steps=("rename", "replace", "unlink")) as fault:
            pbem(*CHANGING["seat"].split())
        if not fault.happened:
            break
        seen.add((war.view("bob")["key"] != old_key, "eve@" in Path("war/game.toml").read_text()))
    assert seen == {(False, False), (False, True), (True, True)}


def test_an_edit_that_cannot_be_put_back_gives_3(afresh, monkeypatch):
    def only_once(source, target, real=os.replace):
        monkeypatch.setattr(os, "replace", refuse)
        real(source, target)

    def refuse(source, target):
        raise OSError(errno.EROFS, "Read-only file system")

    afresh()
    monkeypatch.setattr(os, "replace", only_once)
    monkeypatch.setattr(os, "rename", refuse)
    result = pbem(*CHANGING["seat"].split())
    assert result.status == 3
    assert "game.toml: Read-only" in result.err


@pytest.mark.parametrize("name", EVERY)
def test_a_rename_that_a_virus_scanner_blocks_is_tried_again(afresh, monkeypatch, name):
    def scanned(real, tries):
        def rename(source, target):
            if next(tries) % 3:
                raise PermissionError(errno.EACCES, "Access is denied")
            real(source, target)

        return rename

    afresh()
    done(*EVERY[name].split())
    whole, pauses = contents(), []
    afresh()
    monkeypatch.setattr(time, "sleep", pauses.append)
    monkeypatch.setattr(os, "rename", scanned(os.rename, count(1)))
    monkeypatch.setattr(os, "replace", scanned(os.replace, count(1)))
    done(*EVERY[name].split())
    assert pauses
    assert contents().keys() == whole.keys()


def test_a_rename_that_stays_blocked_is_soon_given_up(afresh, monkeypatch):
    def blocked(source, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    before, pauses = afresh(), []
    monkeypatch.setattr(time, "sleep", pauses.append)
    monkeypatch.setattr(os, "rename", blocked)
    assert pbem(*CHANGING["run"].split()).status == 1
    assert 1 < sum(pauses) < 5
    assert contents() == before

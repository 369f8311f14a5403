"""What those systems' shells, paths and file names do differently."""

import os
import shutil
import stat
import unicodedata
import zipfile

import pytest

from pbem.campaign.storage.folder import Folder
from tests.support.driving import Game, done, pbem
from tests.support.post import attached, configure, outbox
from tests.support.released import unpack

pytestmark = pytest.mark.usefixtures("no_pictures")


def test_tick_and_verify_expand_wildcards(tmp_path):
    (folder := tmp_path / "games [old]").mkdir()
    games = [configure(Game(tmp_path / name).start().copy(folder / name)) for name in ("a", "b")]
    done("tick", folder / "*")
    assert all(map(outbox, games))
    assert games[0].verdict(games[0].path / "turns/0?/reports/*n/report.json")["kept"] == 1
    assert "no such folder" in pbem("tick", tmp_path / "nothing/*").err


def test_a_reason_is_never_expanded(road, monkeypatch):
    monkeypatch.chdir(road.path)
    road.play()
    done("rollback", ".", "--to", 0, "--reason", "game.*")
    assert road.verdict()["notes"] == ["A rollback at turn 0: game.*"]


def mail_table(game, line):
    (game.path / "game.toml").write_text(f'name = "war"  # "C:\\t"\n{line}\n', "utf-8")
    folder = Folder(game.path)
    return folder.settings(folder.save()).mail


@pytest.mark.parametrize(
    "typed",
    [
        r"C:\tools\bw.exe",
        r"C:\new\first\rules",
        r"C:\etc\x41",
        r"C:\Users\me\ca.pem",
        r"D:\ubeef",
        r"\\nas\mail\box",
        r"tools\bw.exe get password war",
        "C:\\mail\\",
    ],
)
def test_a_windows_path_in_double_quotes_is_read_as_typed(road, typed):
    for key in ("password_command", "read_from", "ca_file"):
        assert getattr(mail_table(road, f'[mail]\n{key} = "{typed}"  # mine'), key) == typed
    assert mail_table(road, f'mail."Read From"="{typed}"').read_from == typed


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (r'mail.ca_file = "C:\\tools\\bw.exe"', r"C:\tools\bw.exe"),
        (r"mail.ca_file = 'C:\tools\bw.exe'", r"C:\tools\bw.exe"),
        (r'mail.ca_file = """C:\tools\bw.exe"""', r"C:\tools\bw.exe"),
        (r"mail.ca_file = “C:\tools\bw.exe”", r"C:\tools\bw.exe"),
        ("mail.ca_file = \u2018C:\\tools\\new.exe\u2019", r"C:\tools\new.exe"),
        (r'mail = { user = "", ca_file = "C:\tools\bw.exe" }', r"C:\tools\bw.exe"),
        (r'mail.ca_file = "\"C:\bin\b w.exe\" get"', r'"C:\bin\b w.exe" get'),
        (r'mail.ca_file = "Zo\u00eb.pem"', "Zoë.pem"),
        ('mail.ca_file = """one \\\n  two"""', "one two"),
    ],
)
def test_other_ways_to_write_a_path(road, line, meant):
    assert mail_table(road, line).ca_file == meant


def test_a_windows_path_without_quotes_is_refused(road):
    road.edit("game.toml", "send_to", "mail.ca_file = C:\\tools\\ca.pem\nsend_to")
    assert "game.toml, line" in pbem("status", road.path).err


def test_a_change_of_address_keeps_a_windows_path(road):
    mail_table(road, r'mail.ca_file = "C:\Users\tom\ca.pem"')
    done("seat", road.path, "bob", "--email=eve@example.org", "--reason=why")
    folder = Folder(road.path)
    assert folder.settings(folder.save()).mail.ca_file == r"C:\Users\tom\ca.pem"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack("format-1-full", tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize(
    ("command", "is_secret"),
    [
        ("show running", False),
        ("show running --as zoë --json", True),
        ("show running --as moderator", True),
        ("bot running/turns/00/reports/Zoë/report.json", True),
        ("schema", False),
        ("reference", False),
    ],
)
def test_out_writes_what_would_be_printed(released, tmp_path, monkeypatch, command, is_secret):
    monkeypatch.chdir(released)
    (out := tmp_path / "out").write_text("an earlier one")
    assert done(*command.split(), "--out", out) == f"It is in {out}.\n"
    assert out.read_bytes() == done(*command.split()).encode()
    if os.name != "nt":
        (usual := tmp_path / "usual").touch()
        assert stat.S_IMODE(out.stat().st_mode) == (
            0o600 if is_secret else stat.S_IMODE(usual.stat().st_mode)
        )


def test_out_spares_the_game_and_the_report(road, tmp_path):
    report, before = shutil.copy(road.file("ann", "report.json"), tmp_path), road.snapshot()
    kept = [road.path / name for name in ("game.toml", "away.json", "held/x", "questions/x")]
    for out in (report, tmp_path, *kept, road.file("ann", "orders.toml")):
        assert pbem("bot", report, "--out", out).status == 1
    assert road.snapshot() == before
    done("bot", report, "--out", road.inbox / "ann.toml")
    assert road.status()["players"]["ann"]["orders"] == "in"


def decomposed(game):
    for path in sorted(game.path.rglob("*"), reverse=True):
        path.rename(path.with_name(unicodedata.normalize("NFD", path.name)))
    assert any("Zoe\u0308" in name for name in game.snapshot())
    return game


def test_a_decomposed_game_verifies_shows_mails_and_rolls_back(released, tmp_path):
    whole = Game(released / "running")
    game = decomposed(whole.copy(tmp_path / "running"))
    kept = whole.path / "turns/01/orders/Zoë.toml"
    assert game.verdict(kept) == whole.verdict(kept)
    assert game.verdict(kept)["verdict"] == "verified"
    assert game.report("Zoë") == game.report("Zoe\u0308") == whole.report("Zoë")
    game.roll_back(0)
    assert game.status()["players"]["Zoë"]["orders"] == "in"
    done("run", decomposed(game).path, "--allow-missing")
    outbox(decomposed(game))
    done("mail", "send", game.path)
    *_, hers = [message for message in outbox(game) if message["To"] == "zoe@example.org"]
    assert attached(hers)["report.json"] == game.file("Zoë", "report.json").read_bytes()
    assert game.verdict()["verdict"] == "verified"


def test_a_decomposed_game_gives_the_same_export_and_history(released, tmp_path):
    whole = Game(released / "export")
    for name, game in (("c", whole), ("d", decomposed(whole.copy(tmp_path / "export")))):
        done("export", game.path, tmp_path / f"{name}.zip")
        done("history", game.path, tmp_path / name, "--reveal")
    assert (tmp_path / "c.zip").read_bytes() == (tmp_path / "d.zip").read_bytes()
    assert Game(tmp_path / "c").snapshot() == Game(tmp_path / "d").snapshot()


def test_a_zip_from_macos_verifies(released, tmp_path):
    """Its names are decomposed UTF-8, without the flag that says so."""
    with zipfile.ZipFile(packed := tmp_path / "mac.zip", "w") as archive:
        for name, raw in Game(released / "export").snapshot().items():
            archive.writestr(name.replace("Zoë", "Zo<#>"), raw)
    packed.write_bytes(packed.read_bytes().replace(b"Zo<#>", "Zoe\u0308".encode()))
    done("verify", packed)


def test_json_for_programs_can_go_to_a_file(road, tmp_path):
    done("status", road.path, "--json", "--out", out := tmp_path / "out.json")
    assert out.read_text("utf-8") == done("status", road.path, "--json")
    done("simulate", "--games=1", "--level=random", "--level=random", "--json", "--out", out)
    assert '"games": 1,' in out.read_text("utf-8")
